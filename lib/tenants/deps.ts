import type { Mailer, MainTable } from '../aws/index.ts'
import type { Clock, Log } from '../kernel/index.ts'

export type StoreDeps = { table: MainTable; clock: Clock }

/** For verbs that mail links. */
export type LinkDeps = StoreDeps & { publicUrl: string; mailer: Mailer; log: Log }
