import { existsSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { describe } from 'vitest'

/** Tests of sample files that are kept outside the repository. CI may not skip them. */
export function describeSamples(kind: string, title: string, define: (folder: string) => void) {
  const folder = fileURLToPath(new URL(`../../../shared/samples/${kind}`, import.meta.url))
  if (existsSync(folder)) return describe(title, () => define(folder))
  if (process.env.CI) throw new Error(`The samples are missing from ${folder}.`)
  return describe(title, (it) => it.skip(`needs the samples in ${folder}`, () => {}))
}
