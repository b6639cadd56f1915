import { expect, it, onTestFinished, vi } from 'vitest'
import { sendMail } from '../../../lib/tenants/send-mail.ts'

it('gives up on a mail service that never answers, and logs it', async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const deps = { mailer: { send: () => new Promise(() => {}) }, log: { error: vi.fn() } }

  const sending = sendMail(deps, { id: 'per_1', email: 'a@example.com' }, 'Hello', ['Hello.'])
  await vi.runAllTimersAsync()

  expect(await sending).toBe(false)
  expect(deps.log.error).toHaveBeenCalledOnce()
})
