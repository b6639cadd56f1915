import type { Blobs, Mailer, Tables, Vault } from '../aws/index.ts'
import type { Clock, Log } from '../kernel/index.ts'

export type ToolDeps = Tables & {
  blobs: Blobs
  mailer: Mailer
  vault: Vault
  clock: Clock
  log: Log
  publicUrl: string
}
