import type { DeployedAgent } from '../schema.ts'
import type { Comms } from './schema.ts'

type Party = { id: string; name: string; comms: Comms }

export const partyOf = ({ id, definition }: DeployedAgent): Party => ({ id, ...definition })

const allows = (list: string[] | null, { id }: Party) => list === null || list.includes(id)

/** Why one agent may not call the other, if either one's policy forbids it. */
export function commsRefusal(caller: Party, callee: Party): string | undefined {
  if (!allows(caller.comms.callees, callee)) {
    return `The comms policy of ${caller.name} does not let it call ${callee.name}.`
  }
  if (!allows(callee.comms.callers, caller)) {
    return `The comms policy of ${callee.name} does not let ${caller.name} call it.`
  }
  return undefined
}
