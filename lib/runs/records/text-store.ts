import * as z from 'zod'
import { type Blobs, unstash } from '../../aws/index.ts'
import type { RunRef } from './run.ts'
import { runFolder } from './run-entity.ts'

// Named by its hash, so a request that reuses an idempotency key cannot change the first one's.
const pathOf = (run: RunRef, hash: string) => `${runFolder(run)}/text-${hash}`

export const putRunText = (blobs: Blobs, run: RunRef, hash: string, text: string) =>
  blobs.put(run.tenantId, pathOf(run, hash), Buffer.from(JSON.stringify(text)))

export const getRunText = (blobs: Blobs, run: RunRef, hash: string) =>
  unstash(blobs, run.tenantId, { blob: pathOf(run, hash) }, z.string())
