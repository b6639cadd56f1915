import { DecryptCommand, GenerateDataKeyCommand, KMSClient } from '@aws-sdk/client-kms'
import * as z from 'zod'
import type { Vault } from '../../lib/aws/index.ts'

const Bytes = z.instanceof(Uint8Array)

/** KMS unwraps a key only for the tenant that it was made for, and logs that tenant with each use. */
export function kmsVault(KeyId: string | undefined): Vault {
  const kms = new KMSClient()
  return {
    async newKey(tenantId) {
      const request = { KeyId, EncryptionContext: { tenantId } }
      const made = await kms.send(new GenerateDataKeyCommand({ ...request, KeySpec: 'AES_256' }))
      return { key: Bytes.parse(made.Plaintext), wrapped: Bytes.parse(made.CiphertextBlob) }
    },
    async openKey(tenantId, CiphertextBlob) {
      const request = { KeyId, EncryptionContext: { tenantId }, CiphertextBlob }
      return Bytes.parse((await kms.send(new DecryptCommand(request))).Plaintext)
    },
  }
}
