import { finished } from 'node:stream/promises'
import { promisify } from 'node:util'
import { constants, createGzip } from 'node:zlib'
import type { Context } from 'hono'
import { accepts } from 'hono/accepts'

/** The start of a block of the type that deflate reserves, which every decoder refuses. */
const invalidBlock = Buffer.of(0xff)

export const acceptsGzip = (c: Context) =>
  accepts(c, { header: 'Accept-Encoding', supports: ['gzip'], default: 'identity' }) === 'gzip'

/**
 * Compresses one chunk for each that is asked for. If the source fails, the output is spoilt on
 * purpose: browsers and `fetch` take gzip that merely stops early for whole.
 */
export async function* gzipChunks(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer, void> {
  const gzip = createGzip({ flush: constants.Z_SYNC_FLUSH })
  const write = promisify<Buffer, void>(gzip.write.bind(gzip))
  const compressed: Buffer[] = []
  gzip.on('data', (bytes: Buffer) => compressed.push(bytes))

  try {
    for await (const chunk of source) {
      await write(chunk)
      yield Buffer.concat(compressed.splice(0))
    }
    await finished(gzip.end())
    yield Buffer.concat(compressed)
  } catch (error) {
    yield Buffer.concat([...compressed, invalidBlock])
    throw error
  } finally {
    gzip.destroy()
  }
}
