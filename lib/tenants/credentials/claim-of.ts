import { type Actor, type Claim, RetinueError, sha256 } from '../../kernel/index.ts'
import type { StoreDeps } from '../deps.ts'
import { checkToken } from './check-token.ts'
import { readToken } from './token.ts'

/** Reads an API key, a session's token or the operator's token. Only `verify` can fail. */
export function claimOf(deps: StoreDeps & { operatorTokenHash: string }, token: string): Claim {
  async function verify(): Promise<Actor> {
    // Hashes are compared, so the time that this takes says nothing about the token.
    if (sha256(token) === deps.operatorTokenHash) return { kind: 'operator' }

    const checked = await checkToken(deps, token)
    if (checked && checked.credential.kind !== 'link') return checked.actor
    throw new RetinueError(
      'unauthenticated',
      'This key or session is unknown, revoked or expired. Sign in again, or use another key.',
    )
  }
  return { tenantId: readToken(token)?.tenantId, verify }
}
