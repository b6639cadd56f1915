import { expect, it } from 'vitest'
import { CommandOperation } from '../../../lib/tools/commands/schema.ts'
import { describeCommand } from '../../../web/governance/registry/command/command-words.ts'
import { withParameters } from '../../../web/governance/registry/command/with-parameters.ts'

const log = CommandOperation.parse({
  name: 'log',
  description: 'Lists commits.',
  parameters: [{ name: 'path' }, { name: 'most', required: false }],
  arguments: [{ word: 'log' }, { parameter: 'most', flag: '--max-count=' }, { parameter: 'path' }],
})

it('carries the arguments along as a parameter is added, named past another and removed', () => {
  let edited = withParameters(log, [...log.parameters, { ...log.parameters[0], name: '' }])
  for (const name of ['pat', 'path', 'path2']) {
    edited = withParameters(edited, edited.parameters.with(2, { ...edited.parameters[2], name }))
  }
  expect(describeCommand('git', edited)).toBe('git log [--max-count=<most>] <path> <path2>')

  const removed = withParameters(edited, edited.parameters.toSpliced(1, 1))
  expect(describeCommand('git', removed)).toBe('git log <path> <path2>')
})
