import type { Blobs, MainTable } from '../aws/index.ts'
import type { Clock, Log } from '../kernel/index.ts'
import type { Extractions } from './processing/extractions.ts'

export type ReadingDeps = { table: MainTable; blobs: Blobs; clock: Clock }
export type KnowledgeDeps = ReadingDeps & { extractions: Extractions; log: Log }
