import { randomBytes } from 'node:crypto'
import { sha256, TenantId } from '../../kernel/index.ts'

const tokenPattern = /^rtn\.(\w{1,40})\.(\w{1,40})\.[\w-]{43}$/

/** A token names its tenant and principal, so that both can be read in the request that checks it. */
export function newToken(tenantId: TenantId, principalId: string) {
  const secret = randomBytes(32).toString('base64url')
  const token = ['rtn', tenantId, principalId, secret].join('.')
  return { token, tokenHash: sha256(token) }
}

/** The hash covers the whole token, so a token with its tenant or principal changed is unknown. */
export function readToken(token: string) {
  const [, tenantId, principalId] = tokenPattern.exec(token) ?? []
  if (!tenantId || !principalId) return undefined
  return { tenantId: TenantId.parse(tenantId), principalId, tokenHash: sha256(token) }
}
