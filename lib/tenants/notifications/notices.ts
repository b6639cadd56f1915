import * as z from 'zod'
import type { DomainEvent } from '../../aws/index.ts'
import { Role } from '../../kernel/index.ts'
import type { Notice } from './notice.ts'

// Which events are worth a notification, and in what words.

const EndedRun = z.object({
  status: z.string(),
  kind: z.string(),
  principalId: z.string(),
  triggerId: z.string().nullable(),
  threadId: z.string().nullable(),
  errorCode: z.string().nullable(),
  page: z.string().optional(),
})
const OpenedRequest = z.object({ addressee: z.string(), asks: z.string() })
const AnsweredRequest = z.object({ starterId: z.string(), threadId: z.string() })
const SharedRun = z.object({ personIds: z.array(z.string()) })
const TransferredTrigger = z.object({ ownerId: z.string() })
const FailedTrigger = z.object({ ownerId: z.string(), errorCode: z.string(), detail: z.string() })

/** A trigger that fires every minute can fail every minute. */
const topicOf = (triggerId: string, errorCode: string | null) => `${triggerId}#${errorCode}`

export function noticeOfEndedRun({ subject, details }: DomainEvent): Notice | undefined {
  const { status, kind, principalId, triggerId, threadId, errorCode, page } =
    EndedRun.parse(details)
  const { id, name } = subject
  const about = {
    to: { principalIds: [principalId] },
    runId: id,
    path: page ?? (threadId ? `/c/${threadId}` : `/runs/${id}`),
  }

  if (status === 'cancelled') return undefined
  if (kind === 'batch') {
    return status === 'succeeded'
      ? { ...about, kind: 'succeeded', title: `${name} has finished` }
      : { ...about, kind: 'failed', title: `${name} has stopped early` }
  }
  if (status === 'succeeded') {
    // Whoever decides a request announces that, and a trigger is expected to work.
    if (kind === 'request' || triggerId) return undefined
    return { ...about, kind: 'succeeded', title: `${name} has finished your task` }
  }

  const failure = { ...about, kind: 'failed' as const }
  // A request's run is named after the work, which stays out of mail.
  if (kind === 'request') return { ...failure, title: 'A request in your chat got no reply' }
  if (triggerId) {
    return {
      ...failure,
      title: `A triggered run of ${name} failed`,
      topic: topicOf(triggerId, errorCode),
    }
  }
  if (errorCode === 'rejected') {
    return { ...failure, title: `Your task for ${name} was not approved` }
  }
  return { ...failure, title: `${name} could not finish your task` }
}

export function noticeOfOpenedRequest({ subject, details }: DomainEvent): Notice | undefined {
  const { addressee, asks } = OpenedRequest.parse(details)
  // An offer is made in a chat, to the person who is writing in it.
  if (asks === 'offer') return undefined

  const role = Role.safeParse(addressee).data
  return {
    to: role ? { role } : { principalIds: [addressee] },
    kind: 'asked',
    runId: subject.id,
    title: `${subject.name} needs your ${asks}`,
    path: `/inbox/${subject.id}`,
  }
}

export function noticeOfAnsweredRequest({ subject, details }: DomainEvent): Notice {
  const { starterId, threadId } = AnsweredRequest.parse(details)
  return {
    to: { principalIds: [starterId] },
    kind: 'answered',
    runId: subject.id,
    title: `${subject.name} has had a reply to its request`,
    path: `/c/${threadId}`,
  }
}

export const noticeOfSharedRun = ({ subject, details }: DomainEvent): Notice => ({
  to: { principalIds: SharedRun.parse(details).personIds },
  kind: 'shared',
  runId: subject.id,
  title: 'A colleague has shared a run with you',
  path: `/runs/${subject.id}`,
})

/** It arrives paused, and would stay so if its new owner did not know. */
export function noticeOfTransferredTrigger(event: DomainEvent): Notice | undefined {
  const { actor, subject, details } = event
  const { ownerId } = TransferredTrigger.parse(details)
  if (ownerId === actor.id) return undefined
  return {
    to: { principalIds: [ownerId] },
    kind: 'shared',
    title: `The trigger ${subject.name} is now yours`,
    detail: 'It is paused. Check what it does, then resume it.',
    path: `/triggers/${subject.id}`,
  }
}

export function noticeOfFailedTrigger({ subject, details }: DomainEvent): Notice {
  const { ownerId, errorCode, detail } = FailedTrigger.parse(details)
  return {
    to: { principalIds: [ownerId] },
    kind: 'failed',
    title: `The trigger ${subject.name} could not start its run`,
    detail,
    path: `/triggers/${subject.id}`,
    topic: topicOf(subject.id, errorCode),
  }
}
