import type { Bytes } from './bytes.ts'
import type { Host } from './host.ts'

type Data = string | Uint8Array

/** Hashes, signatures by a shared key, and random values. Node itself does the work. */
export function guestCrypto(host: Host, bytes: Bytes) {
  function digester(algorithm: string, key: string | null) {
    let content = ''
    return {
      update(data: Data, encoding?: BufferEncoding) {
        content += bytes.toLatin1(data, encoding)
        return this
      },
      digest(encoding?: BufferEncoding) {
        const digest = bytes.fromLatin1(host('digest', algorithm, key, content))
        return encoding ? digest.toString(encoding) : digest
      },
    }
  }

  return {
    createHash: (algorithm: string) => digester(algorithm, null),
    createHmac: (algorithm: string, key: Data) => digester(algorithm, bytes.toLatin1(key)),
    randomBytes: (count: number) => bytes.fromLatin1(host('randomBytes', count)),
    randomUUID: () => host('randomUUID'),
  }
}
