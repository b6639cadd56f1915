import { limits } from '../../kernel/index.ts'
import type { ToolOutput } from '../schema.ts'
import type { SandboxReply } from './schema.ts'

const stopped = {
  time: `Stopped after ${limits.sandboxSeconds} seconds. Look for an endless loop, or do less at a time.`,
  memory: 'Stopped for taking too much memory. Work on less data at a time.',
  output: `Stopped for printing more than ${limits.sandboxOutputBytes / 1024} KB. Print less.`,
  files: `Stopped for writing more than ${limits.sandboxFileBytes / 2 ** 20} MB or ${limits.sandboxFiles} files. None was saved.`,
  stack: 'Stopped for calls nested too deeply. Look for endless recursion.',
}

function headlineOf(ending: SandboxReply['ending']) {
  if (typeof ending === 'string') return stopped[ending]
  return ending === 0 ? '' : `Failed with exit status ${ending}.`
}

/** What went wrong comes first, since a long result is cut at its end. */
export function describeReply(reply: SandboxReply, notes: string[] = []): ToolOutput {
  const isError = reply.ending !== 0
  const stdout = reply.stdout.trimEnd()
  const stderr = reply.stderr.trim() && `Standard error:\n${reply.stderr.trimEnd()}`
  const labelled = stdout && stderr ? `Standard output:\n${stdout}` : stdout
  const printed = isError ? [stderr, labelled] : [labelled, stderr]

  const parts = [headlineOf(reply.ending), ...notes, ...printed].filter(Boolean)
  return { text: parts.join('\n\n') || 'It finished, and printed nothing.', isError }
}
