import { fileURLToPath } from 'node:url'
import { expect, it, onTestFinished } from 'vitest'
import { readerProcesses } from '../../../functions/extract/reader-processes.ts'
import { readerProgram } from '../../../infra/local/built-files.ts'

function givenReaders(bounds = {}) {
  const faults = []
  const readers = readerProcesses({
    ...readerProgram(),
    script: fileURLToPath(new URL('unruly-reader.js', import.meta.url)),
    log: { error: (_, cause) => faults.push(cause) },
    bounds: { timeMs: 60_000, memoryBytes: 300 * 2 ** 20, ...bounds },
  })
  onTestFinished(readers.stop)
  return { faults, read: (name) => readers.extract({ name, bytes: Uint8Array.of(1) }) }
}

const tooLarge = (cause) => ({ code: 'too_large', message: expect.stringContaining(cause) })

it('gives up on a file that takes too long', async () => {
  const { read } = givenReaders({ timeMs: 500 })

  await expect(read('hang')).rejects.toMatchObject(tooLarge('more than 0.5 seconds'))
})

it('gives up on a file that takes too much memory, and reads the next in a new process', async () => {
  const { read } = givenReaders()
  const first = await read('report')
  expect((await read('report')).pid).toBe(first.pid)

  await expect(read('swell')).rejects.toMatchObject(tooLarge('more memory'))

  expect((await read('report')).pid).not.toBe(first.pid)
  expect(first.env).not.toHaveProperty('AWS_SECRET_ACCESS_KEY')
})

it("blames a parser's error on the file, but not the end of a process", async () => {
  const { read, faults } = givenReaders()

  await expect(read('fault')).rejects.toMatchObject({ code: 'unreadable_document' })
  await expect(read('exit')).rejects.toMatchObject({ name: 'Error' })

  expect(faults).toEqual([new TypeError('A bug.')])
})
