import { expect, it } from 'vitest'
import { seal, unseal } from '../../../lib/aws/sealed.ts'

const hostSecret = { read: async () => 'the host secret' }
const owner = { tenantId: 'ten_1', place: ['agent', 'TOKEN'] }

it('opens what it sealed, which looks different each time', async () => {
  const [first, second] = await Promise.all([1, 2].map(() => seal(hostSecret, owner, 'pässword')))

  expect(first).not.toBe(second)
  expect(await unseal(hostSecret, owner, first)).toBe('pässword')
})

it('opens nothing for another host, tenant or place, or that was changed', async () => {
  const sealed = await seal(hostSecret, owner, 'password')
  const changed = Buffer.from(sealed, 'base64')
  changed[30] ^= 1

  for (const attempt of [
    () => unseal({ read: async () => 'another' }, owner, sealed),
    () => unseal(hostSecret, { ...owner, tenantId: 'ten_2' }, sealed),
    () => unseal(hostSecret, { ...owner, place: ['agent', 'OTHER'] }, sealed),
    () => unseal(hostSecret, owner, changed.toString('base64')),
  ]) {
    await expect(attempt()).rejects.toThrow('unable to authenticate')
  }
})
