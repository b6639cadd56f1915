import { limits } from '../../../kernel/index.ts'
import { isIdle, type OpenCall } from '../../records/calls.ts'
import type { Run } from '../../records/run.ts'
import type { Move } from './move.ts'

/**
 * Keeps a bounded number of children at work, and takes in each result as it comes. `begin` would
 * start one more. Undefined once there is nothing to begin or to wait for.
 */
export function childMove({ signals }: Run, open: OpenCall[], begin?: Move): Move | undefined {
  const ended = open.find(({ state, child }) => state === 'launched' && signals.has(child.runId))
  if (ended) return { kind: 'collect', call: ended }

  const working = open.filter(({ state, child }) => state !== 'to_reopen' && !isIdle(child))
  if (working.length < limits.childrenAtOnce) {
    const failed = open.find(({ state }) => state === 'to_reopen')
    if (failed) return { kind: 'reopen', call: failed }
    if (begin) return begin
  }

  const begun = open.filter(({ state }) => state === 'begun')
  if (begun.length > 0) return { kind: 'launch', calls: begun }
  if (open.length === 0) return undefined
  const isAsking = open.some(({ child }) => child.kind === 'request')
  return { kind: 'wait', waitingFor: isAsking && working.length === 0 ? 'person' : 'children' }
}
