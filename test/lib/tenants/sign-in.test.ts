import { ScanCommand } from '@aws-sdk/lib-dynamodb'
import { describe, expect, it, vi } from 'vitest'
import { limits } from '../../../lib/kernel/index.ts'
import { givenClock } from '../../support/clock.ts'
import {
  givenInvited,
  givenPerson,
  linkIn,
  mailsTo,
  problem,
  sessionFrom,
  spendLink,
  tokenIn,
} from '../../support/people.ts'
import { givenStack } from '../../support/stack.ts'

const minuteMs = 60_000
const hourMs = 60 * minuteMs
const dayMs = 24 * hourMs

const clock = givenClock()
const stack = await givenStack({ clock })
const tenant = await stack.givenTenant()
const expired = problem(410, 'link_expired')
const signedOut = problem(401, 'unauthenticated')

const ask = (email) => stack.client().post(`/api/sites/${tenant.slug}/sign-in-links`, { email })

async function askForLink(email: string) {
  const before = mailsTo(stack, email).length
  await ask(email.toUpperCase())
  await expect.poll(() => mailsTo(stack, email)).toHaveLength(before + 1)
  return linkIn(mailsTo(stack, email).at(-1).text)
}

describe('a mailed link', () => {
  it('survives being fetched and inspected, and is no credential until it is spent', async () => {
    const { email, link } = await givenInvited(stack, tenant)

    await fetch(link)
    const inspected = await stack.client().post('/api/sign-in/inspect', { token: tokenIn(link) })

    expect(inspected.body).toEqual({ email, tenant: { slug: tenant.slug, name: tenant.name } })
    expect(await stack.client(tokenIn(link)).get('/api/me')).toMatchObject(signedOut)
    expect((await spendLink(stack, link)).status).toBe(200)
  })

  it('lets in one of those who open it at once', async () => {
    const { link } = await givenInvited(stack, tenant)

    const replies = await Promise.all([1, 2, 3].map(() => spendLink(stack, link)))

    expect(replies.map(({ status }) => status).sort()).toEqual([200, 410, 410])
  })

  it('lasts minutes if asked for, and days as an invitation', async () => {
    const [first, second] = [await givenInvited(stack, tenant), await givenInvited(stack, tenant)]
    const [fresh, stale] = [await askForLink(first.email), await askForLink(first.email)]

    expect((await spendLink(stack, fresh)).status).toBe(200)
    clock.skip(limits.signInLinkMinutes * minuteMs)
    expect(await spendLink(stack, stale)).toMatchObject(expired)
    expect((await spendLink(stack, first.link)).status).toBe(200)
    clock.skip(limits.invitationLinkDays * dayMs)
    expect(await spendLink(stack, second.link)).toMatchObject(expired)
  })

  it('cannot be replaced by a key', async () => {
    const reply = await stack.client().post('/api/sign-in', { token: tenant.owner.apiKey })

    expect(reply).toMatchObject(expired)
  })
})

describe('asking for a link', () => {
  it('answers and limits a stranger just as it does a member, but mails only the member', async () => {
    const { email } = await givenInvited(stack, tenant)
    const stranger = 'stranger@example.com'
    clock.skip(hourMs - (clock.now() % hourMs))

    for (const address of [stranger, email]) {
      for (let count = 0; count < limits.signInLinksPerHour; count++) {
        expect(await ask(address)).toMatchObject({ status: 202, body: { email: address } })
      }
      const refused = await ask(address)
      expect(refused).toMatchObject(problem(429, 'rate_limited'))
      expect(Number(refused.headers.get('Retry-After'))).toBeGreaterThan(0)
    }

    await expect.poll(() => mailsTo(stack, email)).toHaveLength(1 + limits.signInLinksPerHour)
    expect(mailsTo(stack, stranger)).toEqual([])
    clock.skip(hourMs)
    expect((await ask(email)).status).toBe(202)
  })
})

describe('a copied link', () => {
  const copy = (admin, person) => admin.post(`/api/people/${person.id}/sign-in-link`)

  it('signs its person in, who is told if they have been here before', async () => {
    const [newcomer, regular] = [
      await givenInvited(stack, tenant),
      await givenPerson(stack, tenant),
    ]

    const session = await sessionFrom(stack, (await copy(tenant.owner, newcomer)).body.url)
    await copy(tenant.owner, regular)

    expect((await session.get('/api/me')).body.id).toBe(newcomer.id)
    expect(mailsTo(stack, newcomer.email)).toHaveLength(1)
    expect(mailsTo(stack, regular.email)[1].text).toContain(`${tenant.ownerEmail} copied a link`)
  })

  it('never makes an admin an owner, not even by a later promotion', async () => {
    const admin = await givenPerson(stack, tenant, { role: 'admin' })
    const member = await givenPerson(stack, tenant)
    const borrowed = await sessionFrom(stack, (await copy(admin, member)).body.url)
    const kept = (await copy(admin, member)).body.url

    await tenant.owner.patch(`/api/people/${member.id}`, { role: 'owner' })

    expect(await copy(admin, member)).toMatchObject(problem(403, 'forbidden'))
    expect(await borrowed.get('/api/me')).toMatchObject(signedOut)
    expect(await spendLink(stack, kept)).toMatchObject(expired)
    expect((await member.get('/api/me')).body.role).toBe('owner')
  })

  it('stops working when its copier is removed', async () => {
    const admin = await givenPerson(stack, tenant, { role: 'admin' })
    const { url } = (await copy(admin, await givenInvited(stack, tenant))).body

    await tenant.owner.delete(`/api/people/${admin.id}`)

    expect(await spendLink(stack, url)).toMatchObject(expired)
  })

  it("neither shows nor opens the person's other tenants", async () => {
    const other = await stack.givenTenant()
    const person = await givenPerson(stack, tenant, { email: other.ownerEmail })
    const borrowed = await sessionFrom(stack, (await copy(tenant.owner, person)).body.url)
    const slugsOf = async (client) => (await client.get('/api/me')).body.tenants.map((t) => t.slug)

    expect(await slugsOf(person)).toEqual([tenant.slug, other.slug])
    expect(await slugsOf(borrowed)).toEqual([tenant.slug])
    expect(await slugsOf(other.owner)).toEqual([other.slug])
    const there = await borrowed.get('/api/me', undefined, { 'X-Retinue-Tenant': other.slug })
    expect(there).toMatchObject(signedOut)
  })
})

describe('a session', () => {
  it('is over after signing out, even for a copy of its cookie', async () => {
    const person = await givenPerson(stack, tenant)

    const { headers } = await person.post('/api/sign-out')

    expect(headers.get('Set-Cookie')).toContain('Max-Age=0')
    expect(await person.get('/api/me')).toMatchObject(signedOut)
  })

  it('expires, while a key does not, and is not ended by signing out', async () => {
    const person = await givenPerson(stack, tenant)
    await tenant.owner.post('/api/sign-out')

    clock.skip(limits.sessionDays * dayMs)

    expect(await person.get('/api/me')).toMatchObject(signedOut)
    expect((await tenant.owner.get('/api/me')).status).toBe(200)
  })
})

it('stores no secret of a key, link or session', async () => {
  const [invited, person] = [await givenInvited(stack, tenant), await givenPerson(stack, tenant)]
  const { table } = stack.deps

  const scan = await table.getDocumentClient().send(new ScanCommand({ TableName: table.getName() }))
  const stored = JSON.stringify(scan.Items, (_, value) =>
    typeof value === 'bigint' ? String(value) : value,
  )

  expect(scan.LastEvaluatedKey).toBeUndefined()
  expect(stored).toContain(invited.email)
  for (const token of [tenant.owner.apiKey, invited.link, person.cookie]) {
    expect(stored).not.toContain(token.split('.').at(-1))
  }
})

it('keeps an invitation whose mail fails, and says so', async () => {
  vi.spyOn(stack.deps.mailer, 'send').mockRejectedValueOnce(new Error('The mail server is down.'))

  const { body } = await tenant.owner.post('/api/people', { email: 'unlucky@example.com' })
  const link = await tenant.owner.post(`/api/people/${body.person.id}/sign-in-link`)

  expect(body.mailed).toBe(false)
  expect((await spendLink(stack, link.body.url)).status).toBe(200)
})
