import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { folderWebAssets } from '../../../infra/local/folder-web-assets.ts'
import { givenFolder } from '../../support/folder.ts'

const folder = await givenFolder()
await mkdir(join(folder, 'web/assets'), { recursive: true })
await writeFile(join(folder, 'web/index.html'), 'page')
await writeFile(join(folder, 'web-private.txt'), 'private')
const assets = folderWebAssets(join(folder, 'web'))

it('reads a file of the web app', async () => {
  expect(String(await assets.read('index.html'))).toBe('page')
})

it.each(['../web-private.txt', 'assets', 'missing.js', 'index.html/more', 'a\0b', ''])(
  'has nothing at %j',
  async (path) => {
    expect(await assets.read(path)).toBeUndefined()
  },
)
