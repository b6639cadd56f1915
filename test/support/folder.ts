import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll } from 'vitest'

/** An empty folder that lasts as long as the test file. Call it at the top level. */
export async function givenFolder() {
  const folder = await mkdtemp(join(tmpdir(), 'retinue-test-'))
  afterAll(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }))
  return folder
}
