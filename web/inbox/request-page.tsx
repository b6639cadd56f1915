import { Activity, Inbox, MessageSquare } from 'lucide-react'
import { useParams } from 'wouter'
import type { RequestView } from '../../lib/runs/requests/schema.ts'
import { hasCode } from '../api/index.ts'
import { DeadEnd } from '../app/dead-ends.tsx'
import { ButtonLink, Loaded, Page, Time } from '../ui/index.ts'
import { FactList } from './fact-list.tsx'
import { RequestPanel } from './request-panel.tsx'
import { approverOf, headingOf } from './request-words.ts'
import { belongsInInbox, useOpenRequests } from './use-inbox-count.ts'
import { useRequest } from './use-request.ts'

function Facts({ request }: { request: RequestView }) {
  const facts = {
    // A tool call names its agent itself.
    From: !request.toolCall && request.agentName,
    'Started by': request.startedBy,
    For: approverOf(request),
    Asked: <Time at={request.createdAt} />,
    'Times out': request.status === 'open' && <Time at={request.expiresAt} />,
  }
  return <FactList facts={facts} />
}

function OriginLink({ origin }: Pick<RequestView, 'origin'>) {
  if (!origin) return null
  return origin.threadId ? (
    <ButtonLink href={`/c/${origin.threadId}`} icon={MessageSquare}>
      Open the chat
    </ButtonLink>
  ) : (
    <ButtonLink href={`/runs/${origin.runId}`} icon={Activity}>
      Open the run
    </ButtonLink>
  )
}

function NextLink({ request }: { request: RequestView }) {
  const others = useOpenRequests().data?.items.filter(({ id }) => id !== request.id)
  const next = others?.find(belongsInInbox)
  if (!next || request.status === 'open') return null
  return (
    <ButtonLink href={`/inbox/${next.id}`} variant="primary">
      Next request
    </ButtonLink>
  )
}

export function RequestPage() {
  const { id } = useParams<{ id: string }>()
  const query = useRequest(id)

  if (hasCode(query.error, 'not_found')) {
    const inbox = <ButtonLink href="/inbox">Open your inbox</ButtonLink>
    return (
      <DeadEnd icon={Inbox} title="This request is not here" action={inbox}>
        It is for someone else, or the chat that it came from was deleted.
      </DeadEnd>
    )
  }
  return (
    <Loaded query={query}>
      {(request) => (
        <Page
          title={headingOf(request)}
          back={{ href: '/inbox', label: 'Inbox' }}
          actions={
            <>
              <OriginLink origin={request.origin} />
              <NextLink request={request} />
            </>
          }
        >
          <Facts request={request} />
          <RequestPanel key={request.id} request={request} />
        </Page>
      )}
    </Loaded>
  )
}
