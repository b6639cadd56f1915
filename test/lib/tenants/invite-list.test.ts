import { expect, it, vi } from 'vitest'
import { limits } from '../../../lib/kernel/index.ts'
import { mailsTo, problem } from '../../support/people.ts'
import { givenStack } from '../../support/stack.ts'

const stack = await givenStack()

const itemsAt = async (tenant, path: string) => (await tenant.owner.get(path)).body.items
const statusesOf = ({ body }) => body.rows.map(({ row, status }) => `${row} ${status}`)

it('previews row by row, then invites the good rows once', async () => {
  const tenant = await stack.givenTenant()
  const admin = await tenant.as('admin')
  await admin.post('/api/teams', { name: 'Research, Europe' })
  const list = [
    'Name,Email,Role,Teams,Desk',
    'Lab,lab@example.com,Builder,"research, europe; Night shift",4',
    'Typo,typo@example,,,',
    'Boss,boss@example.com,owner,Never made,',
    'Wizard,wizard@example.com,wizard,,',
    'Again,LAB@example.com,,,',
    `Owner,${tenant.ownerEmail},,,`,
    'Post room,post@example.com,,night shift,',
  ].join('\r\n')
  const others = ['3 error', '4 error', '5 error', '6 skipped', '7 skipped']

  const preview = await admin.post('/api/invitations', { list, role: 'finance', preview: true })
  expect(statusesOf(preview)).toEqual(['2 ready', ...others, '8 ready'])
  expect(preview.body).toMatchObject({ newTeams: ['Night shift'], ignoredColumns: ['Desk'] })
  expect(preview.body.rows[3].message).toContain('"wizard" is not a role')
  expect(await itemsAt(tenant, '/api/people')).toHaveLength(1)
  expect(await itemsAt(tenant, '/api/teams')).toHaveLength(1)

  const sent = await admin.post('/api/invitations', { list, role: 'finance' })
  const repeated = await admin.post('/api/invitations', { list })

  const [research, night] = await itemsAt(tenant, '/api/teams')
  const people = await itemsAt(tenant, '/api/people')
  expect(statusesOf(sent)).toEqual(['2 invited', ...others, '8 invited'])
  expect(statusesOf(repeated)).toEqual(['2 skipped', ...others, '8 skipped'])
  expect(people.toSorted((one, other) => one.email.localeCompare(other.email))).toMatchObject([
    { name: 'Lab', role: 'builder', teamIds: [research.id, night.id] },
    { role: 'owner' },
    { name: 'Post room', role: 'finance', teamIds: [night.id] },
  ])
  expect(mailsTo(stack, 'lab@example.com')).toHaveLength(1)
})

it('sends a part of a list, and marks a row whose mail fails', async () => {
  const { owner } = await stack.givenTenant()
  vi.spyOn(stack.deps.mailer, 'send').mockRejectedValueOnce(new Error('The mail server is down.'))
  const list = 'one@example.com\ntwo@example.com'

  const part = await owner.post('/api/invitations', { list, emails: ['two@example.com'] })
  const whole = await owner.post('/api/invitations', { list })

  expect(statusesOf(part)).toEqual(['2 not_mailed'])
  expect(statusesOf(whole)).toEqual(['1 invited', '2 skipped'])
})

it('takes the longest list allowed, and refuses a longer one', async () => {
  const { owner } = await stack.givenTenant()
  const preview = (length: number) => {
    const list = Array.from({ length }, (_, index) => `desk${index}@example.com`).join('; ')
    return owner.post('/api/invitations', { list, preview: true })
  }

  expect((await preview(limits.invitationRows)).body.rows).toHaveLength(limits.invitationRows)
  for (const length of [limits.invitationRows + 1, 100 * limits.invitationRows]) {
    expect(await preview(length)).toMatchObject(problem(413, 'too_large'))
  }
})
