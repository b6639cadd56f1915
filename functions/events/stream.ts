import type { AttributeValue } from '@aws-sdk/client-dynamodb'
import { unmarshall } from '@aws-sdk/util-dynamodb'
import { DomainEvent, domainEventEntityName, type EventType } from '../../lib/aws/index.ts'
import { LedgerRow, ledgerRowEntityName, rollUp } from '../../lib/money/index.ts'
import {
  eraseThread,
  passOnIfUnattended,
  passOnInbox,
  requestOpened,
  runEnded,
  stopJobsOfLeaver,
} from '../../lib/runs/index.ts'
import {
  eraseNotifications,
  keyRevoked,
  type Notice,
  noticeOfAnsweredRequest,
  noticeOfEndedRun,
  noticeOfFailedTrigger,
  noticeOfOpenedRequest,
  noticeOfSharedRun,
  noticeOfTransferredTrigger,
  notify,
  personLeft,
  personRemoved,
  recordAudit,
} from '../../lib/tenants/index.ts'
import { threadDeleted } from '../../lib/threads/index.ts'
import type { Deps } from '../deps.ts'

type StreamRecord = { dynamodb?: { SequenceNumber?: string; NewImage?: Record<string, unknown> } }

/** The only items that the handler acts on, so a host may filter out the rest. */
export const streamedEntityNames = [domainEventEntityName, ledgerRowEntityName]

type NoticeOf = (event: DomainEvent) => Notice | undefined

const noticesByType: Partial<Record<string, NoticeOf>> = {
  [runEnded]: noticeOfEndedRun,
  [requestOpened]: noticeOfOpenedRequest,
  'run.answered': noticeOfAnsweredRequest,
  'share.granted': noticeOfSharedRun,
  'trigger.failed': noticeOfFailedTrigger,
  'trigger.transferred': noticeOfTransferredTrigger,
} satisfies Partial<Record<EventType, NoticeOf>>

async function dispatch(deps: Deps, item: Record<string, unknown>) {
  if (item._et === ledgerRowEntityName) return rollUp(deps.table, LedgerRow.parse(item))
  if (item._et !== domainEventEntityName) return

  const event = DomainEvent.parse(item)
  const { type, tenantId, subject } = event
  await recordAudit(deps, event)

  const notice = noticesByType[type]?.(event)
  if (notice) await notify(deps, event, notice)

  if (type === requestOpened) await passOnIfUnattended(deps, tenantId, subject.id)
  if (type === threadDeleted) await eraseThread(deps, tenantId, subject.id)
  if (type === keyRevoked) await stopJobsOfLeaver(deps, tenantId, subject.id)
  if (type === personLeft || type === personRemoved) {
    await stopJobsOfLeaver(deps, tenantId, subject.id)
    await passOnInbox(deps, tenantId, subject.id)
    await eraseNotifications(deps, tenantId, subject.id)
  }
}

/** The one dispatcher. Records come at least once, so every consumer is safe to repeat. */
export const createStreamHandler = (deps: Deps) => async (event: { Records: StreamRecord[] }) => {
  for (const { dynamodb } of event.Records) {
    if (!dynamodb?.NewImage) continue
    try {
      await dispatch(deps, unmarshall(dynamodb.NewImage as Record<string, AttributeValue>))
    } catch (error) {
      deps.log.error('A stream record was not handled.', error)
      // The stream starts again from the first record that failed.
      return { batchItemFailures: [{ itemIdentifier: dynamodb.SequenceNumber ?? '' }] }
    }
  }
  return { batchItemFailures: [] }
}
