import { expect, it } from 'vitest'
import { createStatusPrinter } from '../../../../infra/local/embedded-model/index.ts'

function printed(statuses, isTTY) {
  const writes = []
  const print = createStatusPrinter({ isTTY, write: (text) => writes.push(text) })
  for (const status of statuses) print(status)
  return writes.join('')
}

const download = Array.from({ length: 1001 }, (_, megabytes) => ({
  state: 'downloading',
  doneBytes: megabytes * 1e6,
  totalBytes: 1e9,
}))

it('redraws one line on a terminal', () => {
  const output = printed([...download, { state: 'loading' }, { state: 'ready' }], true)

  expect(output).toContain('████████████░░░░░░░░░░░░ 50%  500 of 1000 MB')
  expect(output.split('\n')).toEqual([expect.stringMatching(/The model is ready.$/), ''])
})

it('writes a line for every tenth into a log', () => {
  const output = printed(download, false)

  expect(output.trim().split('\n')).toHaveLength(11)
  expect(output).not.toContain('\r')
})

it('gives the same instructions only once', () => {
  const failure = { state: 'unavailable', detail: 'Use Ollama.' }

  expect(printed([failure, { state: 'loading' }, failure], false).trim()).toBe('Use Ollama.')
})
