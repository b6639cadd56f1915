import { expect, it } from 'vitest'
import { createApiApp } from '../../../functions/api/app.ts'
import {
  clientWith,
  givenInvited,
  givenPerson,
  problem,
  spendLink,
  tokenIn,
} from '../../support/people.ts'
import { givenStack } from '../../support/stack.ts'

const stack = await givenStack()
const tenant = await stack.givenTenant()
const member = await givenPerson(stack, tenant)

const fromElsewhere = [
  { 'Sec-Fetch-Site': 'cross-site' },
  { 'Sec-Fetch-Site': 'same-site' },
  { Origin: 'https://other.example' },
  { Origin: 'null' },
]

it('keeps the session from scripts and from other sites', async () => {
  const { headers } = await spendLink(stack, (await givenInvited(stack, tenant)).link)

  expect(headers.get('Set-Cookie')).toMatch(/^retinue-tenant-.*; HttpOnly; SameSite=Strict$/)
})

it('binds the cookie to its host and to https where the site has that', async () => {
  const app = createApiApp({ ...stack.deps, publicUrl: 'https://retinue.example' })
  const body = JSON.stringify({ token: tokenIn((await givenInvited(stack, tenant)).link) })

  const { headers } = await app.request('/api/sign-in', { method: 'POST', body })
  const [cookie] = headers.get('Set-Cookie').split(';')
  const statusWith = async (Cookie) =>
    (await app.request('/api/me', { headers: { Cookie } })).status

  expect(headers.get('Set-Cookie')).toMatch(/^__Host-retinue-.*; Secure/)
  expect(headers.get('Strict-Transport-Security')).toContain('max-age')
  expect(await statusWith(cookie)).toBe(200)
  expect(await statusWith(cookie.replace('__Host-', ''))).toBe(401)
})

it.each(fromElsewhere)('refuses a change by cookie, and a sign-in, with %o', async (headers) => {
  const { link } = await givenInvited(stack, tenant)
  const refused = problem(403, 'cross_site_request')

  expect(await member.post('/api/threads', {}, headers)).toMatchObject(refused)
  expect(await member.post('/api/threads/x/messages', { text: 'Hi' }, headers)).toMatchObject(
    refused,
  )
  expect(await spendLink(stack, link, headers)).toMatchObject(refused)
  expect((await spendLink(stack, link)).status).toBe(200)
})

it('takes a key from anywhere, since no browser attaches one by itself', async () => {
  expect((await tenant.owner.post('/api/threads', {}, fromElsewhere[0])).status).toBe(201)
})

it.each(['http://localhost:3000', 'http://127.0.0.1:3000'])(
  'takes changes from its own pages at %s',
  async (Origin) => {
    const init = { method: 'POST', headers: { Cookie: member.cookie, Origin } }

    const response = await createApiApp(stack.deps).request(`${Origin}/api/threads`, init)

    expect(response.status).toBe(201)
  },
)

it('chooses among several sessions by the tenant header, and never guesses', async () => {
  const other = await stack.givenTenant()
  const there = await givenPerson(stack, other, { email: member.email })
  const browser = clientWith(stack, { Cookie: `${member.cookie}; theme=dark; ${there.cookie}` })
  const meAt = (client, slug) => client.get('/api/me', undefined, { 'X-Retinue-Tenant': slug })

  expect((await meAt(browser, tenant.slug)).body.id).toBe(member.id)
  expect((await meAt(browser, other.slug)).body.id).toBe(there.id)
  expect(await browser.get('/api/me')).toMatchObject(problem(401, 'unauthenticated'))
  expect(await meAt(member, other.slug)).toMatchObject(problem(401, 'unauthenticated'))
})
