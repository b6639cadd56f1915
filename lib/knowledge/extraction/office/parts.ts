import { posix } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { zipSync } from 'fflate'
import yauzl from 'yauzl'
import { limits } from '../../../kernel/index.ts'
import { decodeText } from '../decode-text.ts'
import { type Element, findAll, parseXml } from '../markup/tree.ts'
import { damaged, inDigits, inMegabytes, locked, tooLarge } from '../refusals.ts'

/** The XML files inside an Office file, by path. Its pictures and other media are never unpacked. */
export type Parts = Map<string, Buffer>

/** yauzl stops an entry that outgrows its declared size, so the sizes can be trusted beforehand. */
export async function unpackParts(file: Buffer): Promise<Parts> {
  const zip = await yauzl.fromBufferPromise(file, { validateEntrySizes: true })
  if (zip.entryCount > limits.officeParts) {
    throw tooLarge(
      `An Office file may have ${inDigits(limits.officeParts)} parts at most. Split it into several files.`,
    )
  }
  const entries: yauzl.Entry[] = []
  for await (const entry of zip.eachEntry()) {
    if (entry.isEncrypted()) throw locked()
    if (/\.(xml|rels)$/i.test(entry.fileName)) entries.push(entry)
  }
  if (entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > limits.unpackedBytes) {
    throw tooLarge(
      `A file's content may unpack to ${inMegabytes(limits.unpackedBytes)} at most. Split it, or save its data as CSV.`,
    )
  }

  const parts: Parts = new Map()
  for (const entry of entries) {
    parts.set(entry.fileName, await buffer(await zip.openReadStreamPromise(entry)))
  }
  return parts
}

/** Libraries unzip without limits, so they get an archive of just the parts that were checked. */
export const repack = (parts: Parts) => zipSync(Object.fromEntries(parts), { level: 0 })

/** Reads a part and lets go of it, so that a file cannot have one part read over and over. */
export function takeText(parts: Parts, path: string): string {
  const part = parts.get(path)
  if (!part) throw damaged(`No part ${path}`)
  parts.delete(path)
  return decodeText(part)
}

export const takePart = (parts: Parts, path: string) => parseXml(takeText(parts, path))

/** The `r:id` of an element, under whatever prefix. */
export const relationIdOf = ({ attributes }: Element) =>
  Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1] ?? ''

type Relation = { id: string; type: string; path: string }

/** What a part refers to. */
export function relationsOf(parts: Parts, path: string): Relation[] {
  const { dir, base } = posix.parse(path)
  const list = posix.join(dir, '_rels', `${base}.rels`)
  if (!parts.has(list)) return []
  return findAll(takePart(parts, list), 'Relationship').map(({ attributes }) => ({
    id: attributes.Id ?? '',
    type: posix.basename(attributes.Type ?? ''),
    path: posix.resolve('/', dir, attributes.Target ?? '').slice(1),
  }))
}
