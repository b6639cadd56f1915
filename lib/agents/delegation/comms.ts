import type { DeployedAgent } from '../schema.ts'
import { type Comms, commsAllow } from './schema.ts'

type Party = { id: string; name: string; comms: Comms }

export const partyOf = ({ id, definition }: DeployedAgent): Party => ({ id, ...definition })

/** Why one agent may not call the other, if either one's policy forbids it. */
export function commsRefusal(caller: Party, callee: Party): string | undefined {
  if (!commsAllow(caller.comms.callees, callee.id)) {
    return `The comms policy of ${caller.name} does not let it call ${callee.name}.`
  }
  if (!commsAllow(callee.comms.callers, caller.id)) {
    return `The comms policy of ${callee.name} does not let ${caller.name} call it.`
  }
  return undefined
}
