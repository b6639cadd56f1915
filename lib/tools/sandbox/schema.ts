import * as z from 'zod'

export const Language = z.enum(['javascript', 'shell'])
export type Language = z.infer<typeof Language>

/** Those of Node's modules that JavaScript has in the sandbox. */
export const SandboxModule = z.enum([
  ...(['fs', 'fs/promises', 'path', 'process', 'url', 'util'] as const),
  ...(['buffer', 'crypto', 'readline', 'os', 'timers/promises'] as const),
])
export type SandboxModule = z.infer<typeof SandboxModule>

/** Base64, by absolute path in the sandbox. */
const Files = z.record(z.string(), z.string())

const started = {
  args: z.array(z.string()),
  stdin: z.string(),
  variables: z.record(z.string(), z.string()),
}

const CodeJob = z.object({
  ...started,
  kind: Language,
  /** The file to run, which is one of `files`. */
  main: z.string(),
  files: Files,
  /** The one folder whose changes come back. It is the working directory. */
  workFolder: z.string(),
  readOnlyFolder: z.string(),
  /** Null for no network at all. */
  egress: z.array(z.string()).nullable(),
  /** It was let through as one that only reads, so it may send no request that writes. */
  onlyReads: z.boolean(),
})
export type CodeJob = z.infer<typeof CodeJob>

const CommandJob = z.object({ ...started, kind: z.literal('command'), program: z.string() })
export type CommandJob = z.infer<typeof CommandJob>

/** All that a job may see. The sandbox holds nothing else, and keeps nothing afterwards. */
export const SandboxJob = z.discriminatedUnion('kind', [CodeJob, CommandJob])
export type SandboxJob = z.infer<typeof SandboxJob>

export const SandboxReply = z.object({
  /** An exit status, or the limit that stopped it. */
  ending: z.union([z.int(), z.enum(['time', 'memory', 'output', 'files', 'stack'])]),
  stdout: z.string(),
  stderr: z.string(),
  written: Files.default({}),
  deleted: z.array(z.string()).default([]),
})
export type SandboxReply = z.infer<typeof SandboxReply>
