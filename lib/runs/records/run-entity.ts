import { any, number, set, string } from 'dynamodb-toolbox'
import { defineEntity, dueAt, dueAttributes, tenantPartition } from '../../aws/index.ts'
import type { RunRef } from './run.ts'

export const runs = defineEntity('Run', {
  id: string(),
  kind: string(),
  name: string(),
  mode: string(),
  principalId: string(),
  agentId: string(),
  snapshotHash: string(),
  path: any(),
  chain: any(),
  parent: any().optional(),
  turn: any().optional(),
  reportsInARow: number(),
  requestHash: string().optional(),
  createdAt: number(),
  finishedAt: number().optional(),
  status: string(),
  generation: number(),
  leaseOwner: string().optional(),
  leaseCount: number(),
  fruitlessLeases: number(),
  signals: set(string()).optional(),
  taskToken: string().optional(),
  openMessage: any().optional(),
  ...dueAttributes,
})

export const runPartition = ({ tenantId, id }: RunRef) => tenantPartition(tenantId, 'RUN', id)

export const runKey = (run: RunRef) => ({ pk: runPartition(run), sk: 'RUN' })

export const runFolder = ({ id }: RunRef) => `runs/${id}`

/** For a leased run, this is also when the lease ends. */
export const runDueAt = ({ tenantId, id }: RunRef, timeMs: number) =>
  dueAt('run', { tenantId, dueId: id }, timeMs)

export const isUnfinished = { attr: 'dueAt', exists: true } as const

/** Signals are only ever added, so the same count means that none has arrived since. */
export const hasSignalCount = (count: number) =>
  count === 0
    ? ({ attr: 'signals', exists: false } as const)
    : ({ size: 'signals', eq: count } as const)
