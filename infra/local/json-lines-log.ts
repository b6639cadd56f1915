import type { Clock, Log } from '../../lib/kernel/index.ts'

const deepestCause = 5

function describe(error: unknown, depth = 0): unknown {
  if (!(error instanceof Error)) return String(error)
  const hasCause = error.cause !== undefined && depth < deepestCause
  return {
    name: error.name,
    message: error.message,
    stack: error.stack,
    cause: hasCause ? describe(error.cause, depth + 1) : undefined,
  }
}

export function jsonLinesLog(clock: Clock, writeLine: (line: string) => void): Log {
  return {
    error(message, cause, facts) {
      const time = new Date(clock.now())
      writeLine(JSON.stringify({ time, level: 'error', message, ...facts, error: describe(cause) }))
    },
  }
}
