import './states.css'
import { CircleAlert, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from './button.tsx'
import { Spinner } from './spinner.tsx'

type EmptyProps = { icon: LucideIcon; title: string; action?: ReactNode; children?: ReactNode }

export function Empty({ icon: Icon, title, action, children }: EmptyProps) {
  return (
    <div className="state">
      <span className="state-icon">
        <Icon />
      </span>
      <strong>{title}</strong>
      {children && <p className="muted">{children}</p>}
      {action}
    </div>
  )
}

export function Loading({ label = 'Loading' }: { label?: string }) {
  return (
    <div className="state state-loading" role="status">
      <Spinner />
      <span className="visually-hidden">{label}</span>
    </div>
  )
}

export function Failed({ error, onRetry }: { error: Error; onRetry?: () => unknown }) {
  const retry = onRetry && <Button onClick={() => onRetry()}>Try again</Button>
  return (
    <div role="alert">
      <Empty icon={CircleAlert} title="This could not be loaded" action={retry}>
        {error.message}
      </Empty>
    </div>
  )
}

type LoadedProps<Data> = {
  query: { data: Data | undefined; error: Error | null; refetch(): unknown }
  children(data: Data): ReactNode
}

/** Shows a query's data, and until there is any, its progress or its error. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  if (query.data !== undefined) return children(query.data)
  if (query.error) return <Failed error={query.error} onRetry={query.refetch} />
  return <Loading />
}

type LoadMoreProps = {
  query: {
    hasNextPage: boolean
    isFetchingNextPage: boolean
    isFetchNextPageError: boolean
    fetchNextPage(): unknown
  }
  label?: string
}

export function LoadMore({ query, label = 'Show more' }: LoadMoreProps) {
  if (!query.hasNextPage) return null
  return (
    <div className="load-more">
      <Button size="small" busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
        {query.isFetchNextPageError ? 'That failed. Try again' : label}
      </Button>
    </div>
  )
}
