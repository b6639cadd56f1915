import type { Blobs, MainTable } from '../../aws/index.ts'
import type { Clock } from '../../kernel/index.ts'
import type { Models } from '../../models/index.ts'

export type StoreDeps = { table: MainTable; blobs: Blobs }

export type LibraryDeps = StoreDeps & { clock: Clock }

/** For the verbs that check a skill's model against the offering. */
export type SavingDeps = LibraryDeps & { models: Models }
