import { lazy, Suspense } from 'react'
import { Loading } from '../../ui/index.ts'
import type { LimitNoticeProps } from './limit-notice.tsx'

const LimitNotice = lazy(async () => ({
  default: (await import('./limit-notice.tsx')).LimitNotice,
}))

/** Few chats meet a limit, so their page loads this only when one does. */
export const LazyLimitNotice = (props: LimitNoticeProps) => (
  <Suspense fallback={<Loading />}>
    <LimitNotice {...props} />
  </Suspense>
)
