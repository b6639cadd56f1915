import { lazy, Suspense } from 'react'
import type { Activity } from '../../../lib/threads/schema.ts'
import { Loading } from '../../ui/index.ts'
import type { CardProps } from './run-card.tsx'

// Most chats have no card, so these stay out of the page's first script.
const RunCard = lazy(async () => ({ default: (await import('./run-card.tsx')).RunCard }))
const OfferCard = lazy(async () => ({ default: (await import('./offer-card.tsx')).OfferCard }))
const RequestCard = lazy(async () => ({
  default: (await import('./request-card.tsx')).RequestCard,
}))

export function ActivityCard({ kind, ...props }: CardProps & Pick<Activity, 'kind'>) {
  const Card = kind === 'offer' ? OfferCard : RequestCard
  return (
    <Suspense fallback={<Loading />}>
      {kind === 'offer' || kind === 'request' ? (
        <Card {...props} />
      ) : (
        <RunCard kind={kind} {...props} />
      )}
    </Suspense>
  )
}
