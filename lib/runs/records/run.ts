import * as z from 'zod'
import type { Execution } from '../../aws/index.ts'
import { TenantId } from '../../kernel/index.ts'
import { RunStatus } from '../schema.ts'

/** How long a run may go without a sign of life before someone else takes it over. */
export const leaseMs = 30_000

const Named = z.object({ id: z.string(), name: z.string() })

export const OpenMessage = z.object({ kind: z.enum(['text', 'reasoning']), messageId: z.string() })
export type OpenMessage = z.infer<typeof OpenMessage>

/** A run's small, changing record. Its input, its work and its outcome are its steps. */
export const Run = z.object({
  tenantId: TenantId,
  id: z.string(),
  kind: z.enum(['agent', 'skill']),
  name: z.string(),
  mode: z.literal('live'),
  /** The actor at the root. A run never has more rights than they have now. */
  principalId: z.string(),
  agentId: z.string(),
  snapshotHash: z.string(),
  /** The runs from the root to here. */
  path: z.tuple([z.string()], z.string()),
  /** The agents from the root to here. */
  chain: z.array(Named),
  /** A parent either waits for its child, or has ended and gets a report in its thread. */
  parent: z.object({ id: z.string(), gets: z.enum(['signal', 'report']) }).optional(),
  turn: z.object({ threadId: z.string(), number: z.int() }).optional(),
  /** How many reports have led to this turn with no word from the person. */
  reportsInARow: z.int().default(0),
  /** Of the request that started it, to tell a repeat from a reused idempotency key. */
  requestHash: z.string().optional(),
  createdAt: z.number(),
  finishedAt: z.number().optional(),

  status: RunStatus,
  generation: z.int(),
  leaseOwner: z.string().optional(),
  leaseCount: z.int(),
  /** Leases since the last recorded step, to stop a run that fails the same way for ever. */
  fruitlessLeases: z.int(),
  signals: z.set(z.string()).default(() => new Set<string>()),
  taskToken: z.string().optional(),
  /** The streamed message whose start is stored and whose end is not. */
  openMessage: OpenMessage.nullish(),
})
export type Run = z.infer<typeof Run>

export type RunRef = Pick<Run, 'tenantId' | 'id'>

/** The other signals are the ids of the runs that have ended: children, or the turn before. */
export const cancelSignal = 'cancel'

export const executionOf = ({ tenantId, id, generation }: Run): Execution => ({
  tenantId,
  runId: id,
  generation,
})
