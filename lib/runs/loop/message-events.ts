import type { ToolCall } from '../../models/index.ts'
import type { OpenMessage } from '../records/run.ts'
import { nextIndexOf } from '../records/step.ts'
import type { Journal } from './journal.ts'

export type Delta = { kind: OpenMessage['kind']; text: string }

/** Message ids start with this, so that a client can drop what an interrupted step had sent. */
const stepPrefix = ({ run, steps }: Journal) => `${run.id}:${nextIndexOf(steps)}:`

export function endMessage(journal: Journal): void {
  const open = journal.run.notes.openMessage
  if (!open) return

  const { messageId } = open
  journal.note({ openMessage: undefined })
  if (open.kind === 'text') journal.emit({ type: 'TEXT_MESSAGE_END', messageId })
  else
    journal.emit({ type: 'REASONING_MESSAGE_END', messageId }, { type: 'REASONING_END', messageId })
}

/** Turns one step's deltas into AG-UI messages. The caller ends the last with `endMessage`. */
export function messageWriter(journal: Journal) {
  let messageCount = 0

  function startMessage(kind: Delta['kind']): OpenMessage {
    endMessage(journal)
    const messageId = `${stepPrefix(journal)}${journal.run.leaseCount}.${messageCount++}`
    journal.note({ openMessage: { kind, messageId } })
    if (kind === 'text') {
      journal.emit({ type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' })
    } else {
      journal.emit({ type: 'REASONING_START', messageId })
      journal.emit({ type: 'REASONING_MESSAGE_START', messageId, role: 'reasoning' })
    }
    return { kind, messageId }
  }

  return ({ kind, text }: Delta) => {
    if (!text) return
    const open = journal.run.notes.openMessage
    const { messageId } = open?.kind === kind ? open : startMessage(kind)
    const type = kind === 'text' ? 'TEXT_MESSAGE_CONTENT' : 'REASONING_MESSAGE_CONTENT'
    journal.emit({ type, messageId, delta: text })
  }
}

export function emitWholeText(journal: Journal, text: string): void {
  messageWriter(journal)({ kind: 'text', text })
  endMessage(journal)
}

export function emitToolCall(journal: Journal, call: ToolCall, title?: string): void {
  const { id: toolCallId, name, input } = call
  journal.emit(
    {
      type: 'TOOL_CALL_START',
      toolCallId,
      toolCallName: name,
      ...(title && { metadata: { title } }),
    },
    { type: 'TOOL_CALL_ARGS', toolCallId, delta: JSON.stringify(input ?? {}) },
    { type: 'TOOL_CALL_END', toolCallId },
  )
}

/** After a crash in mid-stream: closes what was open, and says that the step starts again. */
export function discardInterruptedMessages(journal: Journal): void {
  endMessage(journal)
  journal.emit({ type: 'CUSTOM', name: 'discard', value: stepPrefix(journal) })
}
