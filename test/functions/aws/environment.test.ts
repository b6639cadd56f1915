import { expect, it } from 'vitest'
import { readEnvironment } from '../../../functions/aws/environment.ts'

const variables = {
  RETINUE_TABLE: 'table',
  RETINUE_BUCKET: 'bucket',
  RETINUE_STATE_MACHINE: 'arn:aws:states:us-east-1:123456789012:stateMachine:runs',
  RETINUE_PUBLIC_URL: 'https://retinue.example.com',
  RETINUE_OPERATOR_TOKEN_HASH: 'a'.repeat(64),
  RETINUE_MAIL_SENDER: 'retinue@example.com',
}

it('reads what the stack sets, and nothing else', () => {
  expect(readEnvironment({ ...variables, AWS_SESSION_TOKEN: 'secret' })).toEqual(variables)
})

it('names each variable that is missing or wrong, but not its value', () => {
  const faulty = { ...variables, RETINUE_TABLE: undefined, RETINUE_OPERATOR_TOKEN_HASH: 'a-token' }

  expect(() => readEnvironment(faulty)).toThrow(/RETINUE_TABLE.*RETINUE_OPERATOR_TOKEN_HASH/s)
  expect(() => readEnvironment(faulty)).not.toThrow(/a-token/)
})
