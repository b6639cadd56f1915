import type { Timers } from './timers.ts'

type Listener = () => void

/** `AbortController` and `AbortSignal`, with which scripts put a time limit on `fetch`. */
export function guestAbort(timers: Timers) {
  const errorNamed = (name: string, message: string) => Object.assign(new Error(message), { name })

  class Signal {
    aborted = false
    reason: unknown
    #listeners = new Set<Listener>()

    static timeout(delayMs: number) {
      const signal = new Signal()
      const reason = errorNamed('TimeoutError', 'The operation was aborted due to timeout')
      timers.inBackground(() => signal.abort(reason), delayMs)
      return signal
    }

    addEventListener = (_: 'abort', listener: Listener) => void this.#listeners.add(listener)
    removeEventListener = (_: 'abort', listener: Listener) => void this.#listeners.delete(listener)

    throwIfAborted() {
      if (this.aborted) throw this.reason
    }

    abort(reason: unknown = errorNamed('AbortError', 'This operation was aborted')) {
      if (this.aborted) return
      this.aborted = true
      this.reason = reason
      for (const listener of this.#listeners) listener()
    }
  }

  class Controller {
    signal = new Signal()
    abort = (reason?: unknown) => this.signal.abort(reason)
  }
  return { AbortController: Controller, AbortSignal: Signal }
}
