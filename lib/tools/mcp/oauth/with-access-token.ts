import { hasCode, RetinueError } from '../../../kernel/index.ts'
import type { ToolContext } from '../../context.ts'
import type { ToolDeps } from '../../deps.ts'
import { expireCredential } from '../../registry/credentials/expire-credential.ts'
import type { ServerRef } from '../server.ts'
import { findGrant, type HeldGrant } from './find-grant.ts'
import { secretsOf } from './grant.ts'
import { renewGrant } from './renew-grant.ts'

type Caller = Pick<ToolContext, 'signal' | 'conceal'>

const needsAdmin = (what: string) =>
  new RetinueError('credential_refused', `${what} An admin can connect it, under Governance.`)

async function requireGrant(deps: ToolDeps, server: ServerRef, caller: Caller) {
  const held = await findGrant(deps, server)
  const { host } = new URL(server.url)
  if (!held) throw needsAdmin(`${host} is not connected.`)
  if (held.credential.expiryCause === 'refresh_failed') {
    throw needsAdmin(`The connection to ${host} has expired, and its owner has been told.`)
  }
  for (const secret of secretsOf(held.grant)) caller.conceal(secret)
  return held
}

async function renewed(deps: ToolDeps, server: ServerRef, caller: Caller, held: HeldGrant) {
  await renewGrant(deps, server, held, caller.signal)
  return requireGrant(deps, server, caller)
}

async function freshGrant(deps: ToolDeps, server: ServerRef, caller: Caller) {
  const held = await requireGrant(deps, server, caller)
  const { renewAt = Infinity, expiresAt = Infinity } = held.grant
  if (deps.clock.now() < renewAt) return held

  return renewed(deps, server, caller, held).catch((error) => {
    if (hasCode(error, 'tool_unreachable') && deps.clock.now() < expiresAt) return held
    throw error
  })
}

/** A server that refuses a token has not acted, so the work is tried once more with a new one. */
export async function withAccessToken<Result>(
  deps: ToolDeps,
  server: ServerRef,
  caller: Caller,
  work: (token: string) => Promise<Result>,
): Promise<Result> {
  const first = await freshGrant(deps, server, caller)
  try {
    return await work(first.grant.accessToken)
  } catch (error) {
    if (!hasCode(error, 'credential_refused')) throw error
  }

  const second = await renewed(deps, server, caller, first)
  return work(second.grant.accessToken).catch(async (error) => {
    if (!hasCode(error, 'credential_refused')) throw error
    await expireCredential(deps, second.credential, 'refused')
    throw needsAdmin(error.message)
  })
}
