import { fileURLToPath } from 'node:url'
import { defaultBounds } from '../../functions/sandbox/bounds.ts'
import { runJob } from '../../functions/sandbox/engines/run-job.ts'
import type { CodeJob } from '../../lib/tools/index.ts'

/** The runner that `npm start` uses. It also starts much faster than its source. */
export const builtRunner = {
  script: fileURLToPath(new URL('../../dist/server/runner.js', import.meta.url)),
}

type Options = Partial<Omit<CodeJob, 'files'>> & { files?: Record<string, string | Uint8Array> }

export function aJob(kind: CodeJob['kind'], code: string, { files, ...options }: Options = {}) {
  const main = options.main ?? (kind === 'shell' ? '/package/main.sh' : '/package/main.js')
  const encoded = Object.entries({ [main]: code, ...files }).map(([path, content]) => [
    path,
    Buffer.from(content).toString('base64'),
  ])
  return {
    ...{ kind, main, args: [], stdin: '', variables: {}, egress: null, onlyReads: false },
    ...{ workFolder: '/work', readOnlyFolder: '/package', files: Object.fromEntries(encoded) },
    ...options,
  }
}

/** Runs a job in the test's own process, which is quick, but only safe for code that ends. */
export async function runHere(job: CodeJob, request = async () => ({ refusal: 'Offline.' })) {
  const printed = { stdout: '', stderr: '' }
  const print = (stream, text) => {
    printed[stream] += text
  }
  const outcome = await runJob(job, defaultBounds, { print, request })
  return { ...outcome, ...printed }
}

export const textsOf = (written: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(written).map(([path, text]) => [path, Buffer.from(text, 'base64').toString()]),
  )
