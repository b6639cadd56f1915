import { hkdfSync, randomBytes } from 'node:crypto'
import type { HostSecret, Vault } from '../../lib/aws/index.ts'

/** Derives each key from the host's secret. What is stored as the wrapped key is only its salt. */
export function derivedVault(hostSecret: HostSecret): Vault {
  const openKey: Vault['openKey'] = async (tenantId, salt) => {
    const purpose = JSON.stringify(['sealed', tenantId])
    return Buffer.from(hkdfSync('sha256', await hostSecret.read(), salt, purpose, 32))
  }
  return {
    openKey,
    async newKey(tenantId) {
      const wrapped = randomBytes(16)
      return { key: await openKey(tenantId, wrapped), wrapped }
    },
  }
}
