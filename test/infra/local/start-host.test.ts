import { mkdtemp, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { startHost } from '../../../infra/local/start-host.ts'
import { givenDatabase } from '../../support/database.ts'
import { givenFolder } from '../../support/folder.ts'
import { givenStack } from '../../support/stack.ts'
import { clientOf, textOf } from '../../support/stack-client.ts'

const stack = await givenStack()
const otherServer = await givenDatabase()
const root = await givenFolder()
const tenantInput = (slug: string) => ({ slug, name: slug, ownerEmail: 'owner@example.com' })

async function givenSettings(offeringText = JSON.stringify([stack.model.offering])) {
  const folder = await mkdtemp(join(root, 'host-'))
  const RETINUE_MODELS = join(folder, 'models.json')
  await writeFile(RETINUE_MODELS, offeringText)
  return { PORT: '0', RETINUE_DATA: join(folder, 'data'), RETINUE_MODELS }
}

async function start(env: object) {
  const printed = []
  const print = (text: string) => printed.push(text)
  const host = await startHost({ env, print, writeLogLine: console.error })
  onTestFinished(host.stop)
  return { ...host, printed }
}

it('serves the API and the chat routes on one port', async () => {
  const { owner } = await stack.givenTenant()
  const thread = await owner.post('/api/threads', {})

  const events = await owner.events(`/api/threads/${thread.body.id}/messages`, { text: 'Hello' })

  expect(textOf(events)).toBe('You said: Hello')
  expect((await owner.get(`/api/threads/${thread.body.id}/messages`)).body.items).toHaveLength(2)
  expect((await stack.client().get('/health')).status).toBe(200)
})

it("shows the operator's token at the first start only, and goes on accepting it", async () => {
  const settings = await givenSettings()
  const first = await start(settings)
  const token = first.printed.join().split(/\s/).at(-1)
  await first.stop()

  const second = await start(settings)

  expect(second.printed).toEqual([])
  const reply = await clientOf(second.url, token).post('/api/tenants', tenantInput('acme'))
  expect(reply.status).toBe(201)
})

it('makes its links from the public URL', async () => {
  const settings = await givenSettings()
  const host = await start({ ...settings, RETINUE_PUBLIC_URL: 'https://chat.example.com' })

  expect(host.firstTenant.chatUrl).toBe('https://chat.example.com/t/getting-started')
  expect(host.firstTenant.signInUrl).toMatch(/^https:\/\/chat\.example\.com\/t\//)
})

it('shares a DynamoDB server with another host when it is told to use one', async () => {
  const shared = { AWS_ENDPOINT_URL_DYNAMODB: otherServer.endpoint, RETINUE_OPERATOR_TOKEN: 'op' }
  const [one, two] = await Promise.all([
    start({ ...(await givenSettings()), ...shared }),
    start({ ...(await givenSettings()), ...shared }),
  ])

  const { body } = await clientOf(one.url, 'op').post('/api/tenants', tenantInput('shared'))

  expect((await clientOf(two.url, body.apiKey).get('/api/agents')).status).toBe(200)
  expect(one.database.dynoxide).toBeUndefined()
})

it("keeps the local database's dummy credentials out of the environment", async () => {
  const before = { ...process.env }
  await start(await givenSettings())
  expect({ ...process.env }).toEqual(before)
})

it('reads an offering that begins with a byte order mark', async () => {
  const host = await start(await givenSettings(`\uFEFF${JSON.stringify([stack.model.offering])}`))
  expect((await clientOf(host.url).get('/health')).status).toBe(200)
})

it.each([
  ['the data folder is in use', { RETINUE_DATA: stack.dataFolder }, /Another Retinue is using/],
  ['the port is taken', { PORT: new URL(stack.url).port }, /is taken.*set PORT/],
  ['the offering is missing', { RETINUE_MODELS: join(root, 'none.json') }, /RETINUE_MODELS/],
  ['the server is down', { AWS_ENDPOINT_URL_DYNAMODB: 'http://127.0.0.1:1' }, /Start that server/],
])('says so when %s, and holds on to nothing', async (_, fault, message) => {
  const settings = await givenSettings()

  await expect(start({ ...settings, ...fault })).rejects.toMatchObject({
    name: 'SetupError',
    message: expect.stringMatching(message),
  })
  await expect(start(settings)).resolves.toHaveProperty('url')
})

it('names the file and the fault of a bad offering', async () => {
  const settings = await givenSettings('[{ "id": "main", "provider": "telegraph" }]')
  await expect(start(settings)).rejects.toThrow(/models\.json: .*provider/)
})

it('says so when the database file is damaged', async () => {
  const settings = await givenSettings()
  const RETINUE_DATA = await mkdtemp(join(root, 'damaged-'))
  await writeFile(join(RETINUE_DATA, 'table.db'), 'This is no database. '.repeat(100))

  await expect(start({ ...settings, RETINUE_DATA })).rejects.toThrow(/could not open .*table\.db/)
})
