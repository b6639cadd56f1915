import type { WebRequest } from '../../messages.ts'
import type { Ending, Machine } from '../machine.ts'

type Event = { id: number; value?: unknown }

/** The timers and requests that a script waits for. With none left, nothing more can happen. */
export function eventLoop(machine: Machine) {
  const waiting = new Map<number, NodeJS.Timeout | undefined>()
  const inBackground = new Set<number>()
  const ready: Event[] = []
  let wake = () => {}
  let ending: Ending | undefined

  function settle(event: Event) {
    inBackground.delete(event.id)
    if (waiting.delete(event.id)) ready.push(event)
    wake()
  }

  return {
    startTimer(id: number, delayMs: number) {
      waiting.set(
        id,
        setTimeout(() => settle({ id }), delayMs),
      )
    },
    startRequest(id: number, request: WebRequest) {
      waiting.set(id, undefined)
      void machine.request(request).then((answer) => {
        const body = 'body' in answer ? Buffer.from(answer.body).toString('latin1') : ''
        settle({ id, value: { ...answer, body } })
      })
    },
    unref(id: number) {
      if (waiting.has(id)) inBackground.add(id)
    },

    cancel(id: number) {
      inBackground.delete(id)
      clearTimeout(waiting.get(id))
      waiting.delete(id)
    },
    async next(): Promise<Event | undefined> {
      while (ready.length === 0 && waiting.size > inBackground.size) {
        await new Promise<void>((resolve) => {
          wake = resolve
        })
      }
      return ready.shift()
    },
    ending: () => ending,
    end(how: Ending) {
      ending ??= how
      for (const timer of waiting.values()) clearTimeout(timer)
    },
  }
}
export type EventLoop = ReturnType<typeof eventLoop>
