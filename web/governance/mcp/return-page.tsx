import { useEffect, useRef } from 'react'
import { useLocation, useParams } from 'wouter'
import { useAction, useApi } from '../../api/index.ts'
import { Loading, Notice, Page, toast } from '../../ui/index.ts'
import { ConnectButton } from './connect-button.tsx'

/** Where an authorisation server sends the admin back to. */
export function ConnectReturnPage() {
  const { id = '' } = useParams()
  const [here, navigate] = useLocation()
  const entryPath = `/governance/tools/${id}`
  const { data: entry } = useApi('GET /api/registry/:id', { params: { id } })
  const finish = useAction('POST /api/registry/:id/connection/finish', {
    refreshes: ['GET /api/registry/:id'],
    onSuccess({ name }) {
      toast(`${name} is connected.`)
      navigate(entryPath, { replace: true })
    },
  })

  const hasBegun = useRef(false)
  useEffect(() => {
    if (hasBegun.current) return
    hasBegun.current = true
    const { state, code, iss, error } = Object.fromEntries(new URLSearchParams(location.search))
    // The code stays out of the history, and a reload does not send it again.
    navigate(state ? here : entryPath, { replace: true })
    if (state) finish.mutate({ params: { id }, body: { state, code, iss, error } })
  })

  return (
    <Page
      back={{ href: entryPath, label: entry?.name ?? 'Entry' }}
      title={entry ? `Connect ${entry.name}` : 'Connect'}
    >
      {finish.error ? (
        <Notice
          tone="danger"
          title="The connection was not made"
          action={entry && <ConnectButton entry={entry} />}
        >
          {finish.error.message}
        </Notice>
      ) : (
        <Loading label="Connecting, and finding its tools" />
      )}
    </Page>
  )
}
