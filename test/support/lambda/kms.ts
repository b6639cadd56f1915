import { randomBytes } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'

const refusal = (__type) => [400, JSON.stringify({ __type })]

/** Like KMS, it unwraps a data key only with the key and the context that it was made with. */
export function kmsService() {
  const made = new Map()
  return ({ headers }, body) => {
    const { KeyId, KeySpec, EncryptionContext, CiphertextBlob } = JSON.parse(body)
    const terms = { KeyId, EncryptionContext }
    if (headers['x-amz-target'].endsWith('.Decrypt')) {
      const key = made.get(CiphertextBlob)
      if (!isDeepStrictEqual(key?.terms, terms)) return refusal('InvalidCiphertextException')
      return [200, JSON.stringify({ Plaintext: key.Plaintext })]
    }
    if (!KeyId || KeySpec !== 'AES_256') return refusal('ValidationException')
    const [Plaintext, wrapped] = [32, 184].map((size) => randomBytes(size).toString('base64'))
    made.set(wrapped, { terms, Plaintext })
    return [200, JSON.stringify({ Plaintext, CiphertextBlob: wrapped })]
  }
}
