import validate from 'asl-validator'
import { expect, it } from 'vitest'
import { synthesizeRunWorkflow } from '../../infra/build/synthesize-run-workflow.ts'

const definition = synthesizeRunWorkflow()
const { Advance, Park, StartChildren } = definition.States
const { StartChild } = StartChildren.ItemProcessor.States

it('is valid States Language', () => {
  const { isValid, errorsText } = validate(definition)
  expect(isValid, errorsText()).toBe(true)
})

it('retries every task when Lambda throttles or the task fails', () => {
  for (const task of [Advance, StartChild, Park]) {
    expect(task.Retry.flatMap((retrier) => retrier.ErrorEquals)).toEqual(
      expect.arrayContaining(['Lambda.TooManyRequestsException', 'States.TaskFailed']),
    )
  }
})

it('waits longer for a task than a Lambda can run', () => {
  expect(Advance.TimeoutSeconds).toBeGreaterThan(900)
})

it('parks on a task token, and times out into Advance', () => {
  expect(Park).toMatchObject({
    Resource: expect.stringMatching(/lambda:invoke\.waitForTaskToken$/),
    TimeoutSecondsPath: '$.timeoutSeconds',
    Catch: [{ ErrorEquals: ['States.Timeout'], Next: 'Advance' }],
  })
})
