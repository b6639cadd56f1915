import type { CodeJob } from '../../../lib/tools/index.ts'
import type { Bounds } from '../bounds.ts'
import type { Outcome } from '../messages.ts'
import { type Files, isWithin, type Machine, type Outside } from './machine.ts'

/** A job loads only the engine that it needs. */
const engines = {
  javascript: async () => (await import('./javascript/run-javascript.ts')).runJavaScript,
  shell: async () => (await import('./shell/run-shell.ts')).runShell,
}

function changesIn(folder: string, before: Files, after: Files) {
  const isSame = (path: string, bytes: Uint8Array) => {
    const earlier = before.get(path)
    return earlier !== undefined && Buffer.compare(earlier, bytes) === 0
  }
  return {
    written: [...after].filter(([path, bytes]) => isWithin(folder, path) && !isSame(path, bytes)),
    deleted: [...before.keys()].filter((path) => isWithin(folder, path) && !after.has(path)),
  }
}

/** It sets no bound on time or output: whoever started this process ends it. */
export async function runJob(job: CodeJob, bounds: Bounds, outside: Outside): Promise<Outcome> {
  const given = Object.entries(job.files)
  const before: Files = new Map(given.map(([path, text]) => [path, Buffer.from(text, 'base64')]))
  const machine: Machine = {
    ...outside,
    files: new Map(before),
    folders: new Set([job.workFolder, '/tmp']),
    readOnlyFolder: job.readOnlyFolder,
    cwd: job.workFolder,
    variables: job.variables,
    stdin: job.stdin,
    memoryBytes: bounds.memoryBytes,
  }

  const run = await engines[job.kind]()
  const ending = await run(machine, job.main, job.args)
  if (typeof ending === 'string') return { ending, written: {}, deleted: [] }

  const { written, deleted } = changesIn(job.workFolder, before, machine.files)
  const sizeBytes = written.reduce((sum, [path, bytes]) => sum + path.length + bytes.length, 0)
  if (written.length > bounds.files || sizeBytes > bounds.fileBytes) {
    return { ending: 'files', written: {}, deleted: [] }
  }
  const encoded = written.map(([path, bytes]) => [path, Buffer.from(bytes).toString('base64')])
  return { ending, written: Object.fromEntries(encoded), deleted }
}
