import type { ToolCallView } from '../../threads/index.ts'
import { toolCallsIn } from '../loop/agent/replies.ts'
import { type Step, stepsOf } from '../records/step.ts'

const mostArguments = 30
const mostValueChars = 1000
const mostErrorChars = 500

function shownArguments(input: unknown): ToolCallView['arguments'] {
  if (typeof input !== 'object' || input === null) return {}
  const entries = Object.entries(input).map(([name, value]) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value)
    return [name, text.length > mostValueChars ? `${text.slice(0, mostValueChars)}…` : value]
  })
  return Object.fromEntries(entries.slice(0, mostArguments))
}

export function stateOfResult({ code }: { code?: string }): ToolCallView['state'] {
  if (code === undefined) return 'done'
  return code === 'tool_denied' || code === 'rejected' ? 'denied' : 'failed'
}

/** An ended run's calls of built-ins, scripts and the registry's tools. A call with no result failed. */
export function viewToolCalls(steps: Step[]): ToolCallView[] {
  const results = new Map(stepsOf(steps, 'result').map((step) => [step.result.callId, step]))
  const requests = new Map(
    stepsOf(steps, 'begun').map(({ callId, child }) => [callId, child.runId]),
  )

  return stepsOf(steps, 'reply').flatMap((reply) =>
    toolCallsIn(reply).flatMap(({ id, name, input }) => {
      const title = reply.titles?.[id]
      if (title === undefined) return []
      const ended = results.get(id)
      return {
        id,
        name,
        title,
        arguments: shownArguments(input),
        state: ended ? stateOfResult(ended) : 'failed',
        error: ended?.code && ended.result.text.slice(0, mostErrorChars),
        sources: ended?.sources,
        files: ended?.files,
        requestId: requests.get(id),
      }
    }),
  )
}
