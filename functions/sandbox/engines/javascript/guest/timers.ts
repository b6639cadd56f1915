import type { Host } from './host.ts'

type Work = (...args: unknown[]) => void

/** Timers, and the waiting for the host that `fetch` shares with them. */
export function guestTimers(host: Host, watch: (result: unknown) => void) {
  const waiting = new Map<number, (value: unknown) => void>()
  let lastId = 0

  /** The id under which the host will answer, once. */
  function expect(listener: (value: unknown) => void, id = ++lastId) {
    waiting.set(id, listener)
    return id
  }

  function receive({ id, value }: { id: number; value: unknown }) {
    const listener = waiting.get(id)
    waiting.delete(id)
    watch(listener?.(value))
  }

  function later(work: () => void, delayMs: number, id?: number) {
    const timer = expect(work, id)
    host('startTimer', timer, delayMs)
    return timer
  }

  /** The script may end before it is due. */
  function inBackground(work: () => void, delayMs: number) {
    host('unref', later(work, delayMs))
  }

  const sleep = (delayMs = 0) => new Promise<void>((resolve) => later(resolve, delayMs))

  function clear(id: number) {
    waiting.delete(id)
    host('cancel', id)
  }

  function repeat(work: Work, delayMs = 0, ...args: unknown[]) {
    const tick = () => {
      later(tick, delayMs, id)
      return work(...args)
    }
    const id = later(tick, delayMs)
    return id
  }

  const globals = {
    setTimeout: (work: Work, delayMs = 0, ...args: unknown[]) =>
      later(() => work(...args), delayMs),
    setImmediate: (work: Work, ...args: unknown[]) => later(() => work(...args), 0),
    setInterval: repeat,
    clearTimeout: clear,
    clearInterval: clear,
    queueMicrotask: (work: Work) => watch(Promise.resolve().then(() => work())),
    performance: { now: () => Date.now() },
  }
  return { expect, receive, inBackground, sleep, globals }
}
export type Timers = ReturnType<typeof guestTimers>
