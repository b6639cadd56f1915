/** Collects how to undo each step of a start, so that a failed start and a stop end alike. */
export function teardown() {
  const steps: (() => unknown)[] = []
  let running: Promise<void> | undefined

  async function undoAll(): Promise<void> {
    const step = steps.pop()
    if (!step) return
    try {
      await step()
    } finally {
      await undoAll()
    }
  }

  return {
    add(step: () => unknown) {
      steps.push(step)
    },
    /** Undoes the last step first, and each once. */
    run() {
      running ??= undoAll()
      return running
    },
  }
}

export type Teardown = ReturnType<typeof teardown>
