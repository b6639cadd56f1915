import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto'
import type { TenantId } from '../kernel/index.ts'
import type { HostSecret } from './host-secret.ts'

// Secrets that people give, and that must be known again. The table holds only what is sealed here.

const algorithm = 'aes-256-gcm'
const nonceBytes = 12
const options = { authTagLength: 16 }

/** `place` names where the secret belongs. Copied to another place or tenant, it does not open. */
type Owner = { tenantId: TenantId; place: string[] }

async function keyOf(hostSecret: HostSecret, { tenantId }: Owner) {
  const purpose = JSON.stringify(['sealed', tenantId])
  return Buffer.from(hkdfSync('sha256', await hostSecret.read(), '', purpose, 32))
}

const placeOf = ({ place }: Owner) => Buffer.from(JSON.stringify(place))

export async function seal(hostSecret: HostSecret, owner: Owner, secret: string): Promise<string> {
  const nonce = randomBytes(nonceBytes)
  const cipher = createCipheriv(algorithm, await keyOf(hostSecret, owner), nonce, options)
  cipher.setAAD(placeOf(owner))
  const encrypted = Buffer.concat([cipher.update(secret), cipher.final()])
  return Buffer.concat([nonce, cipher.getAuthTag(), encrypted]).toString('base64')
}

/** Throws if it was changed, or sealed for another owner. */
export async function unseal(hostSecret: HostSecret, owner: Owner, sealed: string) {
  const bytes = Buffer.from(sealed, 'base64')
  const nonce = bytes.subarray(0, nonceBytes)
  const tagEnd = nonceBytes + options.authTagLength
  const decipher = createDecipheriv(algorithm, await keyOf(hostSecret, owner), nonce, options)
  decipher.setAAD(placeOf(owner)).setAuthTag(bytes.subarray(nonceBytes, tagEnd))
  return Buffer.concat([decipher.update(bytes.subarray(tagEnd)), decipher.final()]).toString()
}
