import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { unzipSync, zipSync } from 'fflate'
import { ok } from './journeys.ts'

/** `more` is further frontmatter. */
export const aSkillMd = ({ name = 'greeter', more = '', body = 'Say hello.' } = {}) =>
  `---\nname: ${name}\ndescription: Greets people.\n${more}---\n\n${body}\n`

/** A file is its content, or that with fflate's options for it. */
export function zipOf(files: Record<string, unknown>): Buffer {
  const entries = Object.entries(files).map(([path, file]) => {
    const [content, options = {}] = Array.isArray(file) ? file : [file]
    return [path, [Buffer.from(content), options]]
  })
  return Buffer.from(zipSync(Object.fromEntries(entries)))
}

/** Each file as Latin-1, so that equal texts are equal bytes. */
export const bytesByPath = (files: Iterable<[string, Uint8Array]>) =>
  Object.fromEntries(
    [...files].map(([path, bytes]) => [path, Buffer.from(bytes).toString('latin1')]),
  )

export const unzipped = (zip: Uint8Array) => bytesByPath(Object.entries(unzipSync(zip)))

export const filesIn = (folder: string, prefix: string): [string, Buffer][] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => [`${prefix}/${path}`, readFileSync(join(folder, path))])

export const givenPackage = (client, fields = {}, files = {}) =>
  ok(
    client.upload(
      '/api/skills/import',
      'skill.zip',
      zipOf({ 'SKILL.md': aSkillMd(fields), ...files }),
    ),
  )
