import { limits } from '../../../kernel/index.ts'
import type { ToolDeps } from '../../deps.ts'
import { expireCredential } from '../../registry/credentials/expire-credential.ts'
import { rotateCredential } from '../../registry/credentials/keep-credential.ts'
import type { ServerRef } from '../server.ts'
import { findOwnCredential, type HeldGrant } from './find-grant.ts'
import { releaseLease, takeLease } from './store.ts'
import { refreshGrant } from './token-requests.ts'

/** Well past the request's own limit, so it runs out only for a host that has died. */
const leaseMs = 3 * limits.oauthTokenSeconds * 1000
const pollMs = 100

async function renewUnderLease(
  deps: ToolDeps,
  server: ServerRef,
  { credential, grant }: HeldGrant,
) {
  // Another may have renewed it between our read and our lease.
  const latest = await findOwnCredential(deps, server)
  if (latest?.id !== credential.id || latest.expiryCause === 'refresh_failed') return

  const renewed = await refreshGrant(deps, grant)
  if (renewed) await rotateCredential(deps, latest, JSON.stringify(renewed))
  else await expireCredential(deps, latest, 'refresh_failed')
}

/**
 * Renews the tokens, or waits until another caller has. Only one may ask: a server that rotates
 * refresh tokens takes a second use of one for theft, and ends the grant. The signal ends only the
 * wait, since a renewal that was abandoned would lose the new refresh token.
 */
export async function renewGrant(
  deps: ToolDeps,
  server: ServerRef,
  held: HeldGrant,
  signal: AbortSignal,
): Promise<void> {
  const { table, clock } = deps
  while (!signal.aborted) {
    const now = clock.now()
    if (await takeLease(table, server, now, now + leaseMs)) {
      const renewing = renewUnderLease(deps, server, held)
      return renewing.finally(() => releaseLease(table, server, now + leaseMs))
    }
    await clock.sleep(pollMs)
    if ((await findOwnCredential(deps, server))?.id !== held.credential.id) return
  }
}
