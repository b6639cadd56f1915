import { expect, it } from 'vitest'
import { derivedVault } from '../../../infra/local/derived-vault.ts'
import { seal, unseal } from '../../../lib/aws/sealed.ts'

const vaultOf = (secret) => derivedVault({ read: async () => secret })
const vault = vaultOf('the host secret')
const owner = { tenantId: 'ten_1', place: ['agent', 'TOKEN'] }

it('opens what it sealed, which looks different each time', async () => {
  const [first, second] = await Promise.all([1, 2].map(() => seal(vault, owner, 'pässword')))

  expect(first).not.toBe(second)
  expect(await unseal(vault, owner, first)).toBe('pässword')
})

it('opens nothing for another host, tenant or place, or that was changed', async () => {
  const sealed = await seal(vault, owner, 'password')
  const changed = sealed.replace(/[^.]+$/, btoa('passw0rd'))

  for (const attempt of [
    () => unseal(vaultOf('another'), owner, sealed),
    () => unseal(vault, { ...owner, tenantId: 'ten_2' }, sealed),
    () => unseal(vault, { ...owner, place: ['agent', 'OTHER'] }, sealed),
    () => unseal(vault, owner, changed),
  ]) {
    await expect(attempt()).rejects.toThrow('unable to authenticate')
  }
})
