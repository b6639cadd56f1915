import type { Blobs, Mailer, Tables, Vault } from '../aws/index.ts'
import type { Clock, Log } from '../kernel/index.ts'
import type { Extractions } from '../knowledge/index.ts'
import type { Network } from './network/network.ts'
import type { Sandbox } from './sandbox/port.ts'

export type ToolDeps = Tables & {
  blobs: Blobs
  mailer: Mailer
  vault: Vault
  sandbox: Sandbox
  network: Network
  extractions: Extractions
  clock: Clock
  log: Log
  publicUrl: string
}
