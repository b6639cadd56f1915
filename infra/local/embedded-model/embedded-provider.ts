import { existsSync } from 'node:fs'
import { untilAborted } from '../../../lib/kernel/index.ts'
import type { ModelStatus, Provider } from '../../../lib/models/index.ts'
import { downloadModel } from './download-model.ts'
import type { Engine } from './engine.ts'
import { explainUnavailable } from './explain-unavailable.ts'
import { toModelSource } from './model-source.ts'

/** Importing llama.cpp keeps the thread busy for a while, so the host gets to start first. */
const loadDelayMs = 1500

/** A slow processor may read a long prompt, or serve other calls, for many minutes. */
const longestSilenceMs = 15 * 60_000

export type HostSettings = {
  dataFolder: string
  env: NodeJS.ProcessEnv
  onStatus?(status: ModelStatus): void
}

/** Gets the model in the background. After a failure, the next call tries again. */
export function startEmbeddedProvider(
  model: { name: string; contextTokens: number },
  settings: HostSettings,
): Provider & { dispose(): Promise<void> } {
  const stopping = new AbortController()
  const { signal } = stopping
  let status: ModelStatus = { state: 'loading' }
  let starting: Promise<void> | undefined
  let engine: Engine | undefined

  function report(next: ModelStatus) {
    status = next
    if (!signal.aborted) settings.onStatus?.(next)
  }

  async function obtainFile(): Promise<string> {
    const source = toModelSource(model.name, settings)
    if (existsSync(source.path)) return source.path
    if (!('url' in source)) throw new Error(`There is no file at ${source.path}`)

    report({ state: 'downloading', doneBytes: 0, totalBytes: 0 })
    await downloadModel(source, {
      signal,
      onProgress: (progress) => report({ state: 'downloading', ...progress }),
    })
    return source.path
  }

  async function start() {
    try {
      const path = await obtainFile()
      report({ state: 'loading' })
      const { loadEngine } = await import('./engine.ts')
      engine = await loadEngine(path, model.contextTokens, signal)
      report({ state: 'ready' })
    } catch (error) {
      const step = status.state === 'downloading' ? 'downloaded' : 'loaded'
      report({ state: 'unavailable', detail: explainUnavailable(step, error) })
    }
  }

  function ensureStarted(): Promise<void> {
    clearTimeout(timer)
    if (engine || signal.aborted) return Promise.resolve()
    starting ??= start().finally(() => {
      starting = undefined
    })
    return starting
  }

  const timer = setTimeout(ensureStarted, loadDelayMs)

  return {
    longestSilenceMs,
    status: () => status,
    prepare: (callSignal) => untilAborted(ensureStarted(), callSignal),
    send(request) {
      if (!engine) throw new Error('The embedded model was called before it was ready.')
      return engine.send(request)
    },
    async dispose() {
      clearTimeout(timer)
      stopping.abort()
      await starting
      status = { state: 'unavailable', detail: 'Retinue is shutting down.' }
      await engine?.dispose()
    },
  }
}
