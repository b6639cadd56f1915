import { randomBytes, randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { readdir, readFile, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { expect, it } from 'vitest'
import { downloadModel } from '../../../../infra/local/embedded-model/download-model.ts'
import { givenFolder } from '../../../support/folder.ts'
import { givenFileServer } from '../../../support/model-server-files.ts'

const folder = await givenFolder()
const modelFile = () => Buffer.concat([Buffer.from('GGUF'), randomBytes(996)])

async function given(content = modelFile()) {
  const server = await givenFileServer(content)
  const path = join(folder, randomUUID(), 'model.gguf')
  const download = (options?) =>
    downloadModel(
      { url: new URL(server.url), headers: {}, path },
      { signal: new AbortController().signal, onProgress() {}, ...options },
    )

  async function stopAfter400Bytes() {
    const stop = new AbortController()
    server.answer = (response, body) => response.write(body.subarray(0, 400))
    await expect(
      download({ signal: stop.signal, onProgress: () => stop.abort() }),
    ).rejects.toThrow()
    server.answer = undefined
  }
  return { server, path, download, stopAfter400Bytes }
}

it('carries on from where an earlier start stopped, and leaves only the file', async () => {
  const { server, path, download, stopAfter400Bytes } = await given()
  await stopAfter400Bytes()
  expect(existsSync(path)).toBe(false)
  const progress = []

  await download({ onProgress: (step) => progress.push(step) })

  expect(server.requests[1].range).toBe('bytes=400-')
  expect(progress.at(-1)).toEqual({ doneBytes: 1000, totalBytes: 1000 })
  expect(await readFile(path)).toEqual(server.content)
  expect(await readdir(dirname(path))).toEqual(['model.gguf'])
})

it('starts over when the file has changed meanwhile', async () => {
  const { server, path, download, stopAfter400Bytes } = await given()
  await stopAfter400Bytes()
  Object.assign(server, { content: modelFile(), etag: '"v2"' })

  await download()

  expect(await readFile(path)).toEqual(server.content)
})

it('starts over when its part is longer than the file', async () => {
  const { server, path, download, stopAfter400Bytes } = await given()
  await stopAfter400Bytes()
  await writeFile(`${path}.part`, Buffer.alloc(2000))

  await download()

  expect(await readFile(path)).toEqual(server.content)
})

it('gets through a connection that keeps dropping', async () => {
  const { server, path, download } = await given()
  let open = null
  server.answer = (response, body) => {
    open = response.socket
    response.write(body.subarray(0, 300))
  }

  await download({ onProgress: () => open.destroy() })

  expect(server.requests).toHaveLength(4)
  expect(await readFile(path)).toEqual(server.content)
})

it('keeps nothing of a web page sent in place of the model', async () => {
  const { path, download } = await given(Buffer.from('<h1>Sign in to this network</h1>'))

  await expect(download()).rejects.toThrow('not a GGUF file')

  expect(await readdir(dirname(path))).toEqual([])
})
