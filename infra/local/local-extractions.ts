import type { Deps } from '../../functions/deps.ts'
import { createExtractHandler } from '../../functions/extract/handler.ts'
import { readerProcesses } from '../../functions/extract/reader-processes.ts'
import { fairQueue } from '../../lib/kernel/index.ts'
import type { ExtractionJob } from '../../lib/knowledge/index.ts'
import { readerProgram } from './built-files.ts'

const filesAtOnce = 2

/** Does the extract function's job. Tenants take turns, so one's backlog holds up no other. */
export function localExtractions(deps: Pick<Deps, 'table' | 'blobs' | 'clock' | 'log'>) {
  const readers = readerProcesses({ ...readerProgram(), log: deps.log })
  const inTurn = fairQueue(filesAtOnce)
  // The sweep asks again for whatever waits long.
  const queued = new Set<string>()
  let hasStopped = false

  const handle = createExtractHandler({
    ...deps,
    extractor: (file) =>
      hasStopped ? Promise.reject(new Error('The host is stopping.')) : readers.extract(file),
  })

  async function run(job: ExtractionJob) {
    try {
      if (!hasStopped) await handle(job)
    } catch (error) {
      if (!hasStopped) deps.log.error('An extraction failed.', error, job)
    }
  }

  return {
    async start(job: ExtractionJob) {
      const name = `${job.id}-${job.attempt}`
      if (queued.has(name)) return
      queued.add(name)
      void inTurn(
        () => job.tenantId,
        () => run(job),
      ).finally(() => queued.delete(name))
    },
    /** What is cut short is taken up at the next start. */
    stop() {
      hasStopped = true
      readers.stop()
    },
  }
}
