import { lazy, Suspense } from 'react'
import type { Activity } from '../../../lib/threads/schema.ts'
import { Loading } from '../../ui/index.ts'
import { type CardProps, RunCard } from './run-card.tsx'

// Most chats have neither, so these stay out of the page's first script.
const OfferCard = lazy(async () => ({ default: (await import('./offer-card.tsx')).OfferCard }))
const RequestCard = lazy(async () => ({
  default: (await import('./request-card.tsx')).RequestCard,
}))

export function ActivityCard({ kind, ...props }: CardProps & Pick<Activity, 'kind'>) {
  if (kind !== 'offer' && kind !== 'request') return <RunCard kind={kind} {...props} />
  const Card = kind === 'offer' ? OfferCard : RequestCard
  return (
    <Suspense fallback={<Loading />}>
      <Card {...props} />
    </Suspense>
  )
}
