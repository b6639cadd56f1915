import { type Actor, toTimestamp } from '../../kernel/index.ts'
import { showOutput } from '../../skills/index.ts'
import type { RunDeps } from '../deps.ts'
import type { Run } from '../records/run.ts'
import { resultOf } from '../records/step.ts'
import { findOutcome } from '../records/step-store.ts'
import { requireReadableRun } from '../sharing/access.ts'
import type { ResultQuery, RunResult } from './schema.ts'

const formats = {
  markdown: { extension: 'md', mediaType: 'text/markdown', write: showOutput },
  json: {
    extension: 'json',
    mediaType: 'application/json',
    write: (output: unknown) => JSON.stringify(output, null, 2),
  },
}

/** Only letters and digits of the name are kept, so it can name no folder and no other type. */
function fileStemOf({ name, createdAt }: Run): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['result']
  const start = [...words.join('-')].slice(0, 50).join('')
  return `${start}-${toTimestamp(createdAt).slice(0, 10)}`
}

/** The whole output, as a file to save. */
export async function getResult(
  deps: RunDeps,
  actor: Actor,
  runId: string,
  { format }: ResultQuery,
): Promise<RunResult> {
  const { run } = await requireReadableRun(deps, actor, runId)
  const { status } = run
  const result = run.finishedAt === undefined ? undefined : resultOf(await findOutcome(deps, run))
  if (!result) return { status, file: null }

  const { extension, mediaType, write } = formats[format]
  const name = `${fileStemOf(run)}.${extension}`
  return { status, file: { name, mediaType, content: write(result.output) } }
}
