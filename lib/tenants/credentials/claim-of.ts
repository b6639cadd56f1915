import { type Actor, type Claim, RetinueError } from '../../kernel/index.ts'
import type { StoreDeps } from '../deps.ts'
import { speaksForOperator } from '../operator/sessions.ts'
import { tenantSuspended } from '../tenant/suspension.ts'
import { checkToken } from './check-token.ts'
import { readToken } from './token.ts'

/** Reads an API key, a session's token or the operator's token. Only `verify` can fail. */
export function claimOf(deps: StoreDeps & { operatorTokenHash: string }, token: string): Claim {
  async function verify(): Promise<Actor> {
    if (await speaksForOperator(deps, token)) return { kind: 'operator' }

    const checked = await checkToken(deps, token)
    if (checked && checked.credential.kind !== 'link') {
      if (checked.suspension) throw tenantSuspended(checked.suspension.message)
      return checked.actor
    }
    throw new RetinueError(
      'unauthenticated',
      'This key or session is unknown, revoked or expired. Sign in again, or use another key.',
    )
  }
  const { tenantId, principalId } = readToken(token) ?? {}
  return { tenantId, principalId, verify }
}
