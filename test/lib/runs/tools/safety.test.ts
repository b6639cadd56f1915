import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { inspect } from 'node:util'
import { paginateScan } from '@aws-sdk/lib-dynamodb'
import { describe, expect, it } from 'vitest'
import { givenDocument } from '../../../support/documents.ts'
import { deploy } from '../../../support/flows.ts'
import {
  aSkill,
  ended,
  eventually,
  givenAgent,
  givenThread,
  immediately,
  nameIn,
  ok,
  resultsIn,
  runToEnd,
} from '../../../support/journeys.ts'
import { decide, nextRequest, startRun, taskFor } from '../../../support/runs.ts'
import { givenSearxng } from '../../../support/search-servers.ts'
import { givenStack } from '../../../support/stack.ts'
import { textOf } from '../../../support/stack-client.ts'
import {
  calling,
  callingAs,
  decisionsOf,
  getOrder,
  givenRule,
  givenShop,
  givenToolSeconds,
  refund,
  registerApi,
} from '../../../support/tool-calls.ts'
import { givenWebServer } from '../../../support/web-server.ts'

const stack = await givenStack({ protocol: 'bedrock' })
const { model } = stack

const read = (url: string) => ({ name: 'read_web_page', input: { url } })
const search = (query: string) => ({ name: 'web_search', input: { query } })
const page = ({ path }) => `The page at ${path}`

async function scanTable() {
  const { table } = stack.deps
  const items = []
  const pages = paginateScan({ client: table.getDocumentClient() }, { TableName: table.getName() })
  for await (const { Items } of pages) items.push(...Items)
  return items
}

describe.each(['an agent', 'a delegate'])('from %s', (who) => {
  /** The Clerk has the tools, and the chat is with it or with the Lead above it. */
  async function say(owner, fields, ...toolCalls) {
    const clerk = await givenAgent(owner, 'Clerk', fields)
    const delegates = [immediately(clerk)]
    const top = who === 'an agent' ? clerk : await givenAgent(owner, 'Lead', { delegates })
    model.script(callingAs('Clerk', ...toolCalls))
    const events = await (await givenThread(owner, top)).say('Go.')
    expect(events.at(-1).type).toBe('RUN_FINISHED')
    return textOf(events)
  }

  it('an unlisted host, a redirect to one and a denied tool each fail safely', async () => {
    const unlisted = await givenWebServer(stack, page, { name: 'unlisted.example.test' })
    const { owner, server } = await givenShop(stack, () => Response.redirect(unlisted.url, 302))
    await givenRule(owner, 'deny', 'shop__refund', { message: 'Refunds go through finance.' })
    const tools = ['shop__*', 'read_web_page']

    const text = await say(
      owner,
      { tools },
      read(unlisted.url),
      getOrder(),
      read(server.url),
      refund(),
    )

    const refused = expect.stringMatching(/^egress_refused: .*unlisted\.example\.test/)
    const denied = expect.stringMatching(/^tool_denied: .*Refunds go through finance\./)
    expect(text.split(' | ')).toEqual([refused, refused, refused, denied])
    expect(unlisted.requests).toEqual([])
    expect(server.requests.map(({ method }) => method)).toEqual(['GET', 'GET'])
    expect((await decisionsOf(owner)).at(-1)).toMatchObject({
      effect: 'deny',
      agent: { name: 'Clerk' },
    })
  })

  it('an endless script is stopped, and the run goes on', async () => {
    givenToolSeconds(1)
    const { owner } = await stack.givenTenant()
    const endless = { name: 'run_code', input: { code: 'while (true) {}' } }
    const sum = { name: 'calculate', input: { expression: '6 * 7' } }

    const text = await say(owner, { tools: ['run_code', 'calculate'] }, endless, sum)

    expect(text).toMatch(/^timed_out: .* \| .*42/s)
  })
})

it('gives a short result for a tool that fails, hangs or answers with 50 MB', async () => {
  givenToolSeconds(1)
  const megabyte = Buffer.alloc(2 ** 20, 'many words ')
  const { owner } = await givenShop(stack, ({ path }) => {
    if (path.endsWith('fails')) return new Response('The database is down.', { status: 503 })
    if (path.endsWith('hangs')) return undefined
    return new Response(ReadableStream.from(Array(50).fill(megabyte)), {
      headers: { 'content-type': 'text/plain' },
    })
  })
  const clerk = await givenAgent(owner, 'Clerk', { tools: ['shop__*'] })
  const toolCalls = ['fails', 'hangs', 'floods'].map(getOrder)
  model.script((request) => (resultsIn(request).length > 0 ? { text: 'Done.' } : { toolCalls }))

  expect((await runToEnd(owner, clerk)).output).toBe('Done.')

  const [failed, hung, flooded] = resultsIn(model.requests.at(-1)).map(({ text }) => text)
  expect(failed).toMatch(/503.*The database is down/s)
  expect(hung).toMatch(/timed_out|tool_unreachable/)
  expect(flooded).toMatch(/many words.*Cut short/s)
  expect(flooded.length).toBeLessThan(34_000)
})

it('keeps a secret that a server echoes out of every record, file, log, mail, event and prompt', async () => {
  const secret = 'pl4nted/s3cret+"Zq8xKw71vBnT0yHu'
  const forms = [
    secret,
    JSON.stringify(secret).slice(1, -1),
    encodeURIComponent(secret),
    Buffer.from(secret).toString('hex'),
    ...['', 'a', 'ab'].map((lead) => Buffer.from(lead + secret).toString('base64')),
  ]
  const echo = ({ method, headers }) =>
    new Response(`${headers.authorization} ${forms.join(' ')} ${secret.slice(0, 16)}`, {
      status: method === 'GET' ? 200 : 401,
    })
  const { owner, entry, server, operations } = await givenShop(stack, echo, {
    auth: { type: 'bearer' },
  })
  const clerk = await ok(
    owner.post('/api/agents', { name: 'Clerk', instructions: 'Help.', tools: ['shop__*'] }),
  )
  await ok(owner.put(`/api/agents/${clerk.id}/credentials/${entry.id}`, { token: secret }))
  await deploy(owner, clerk)
  const lead = await givenAgent(owner, 'Lead', { delegates: [immediately(clerk)] })
  model.script(callingAs('Clerk', getOrder(), refund()))

  const tried = await ok(
    owner.post(`${operations}/shop__getOrder/try`, { arguments: { id: '1' }, token: secret }),
  )
  const saying = (await givenThread(owner, lead)).say('Go.')
  await ok(decide(owner, await nextRequest(owner), { action: 'approve' }))
  const events = await saying

  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual(
    Array(3).fill(`Bearer ${secret}`),
  )
  expect(textOf(events)).toContain('Bearer [secret]')
  const entries = await readdir(stack.dataFolder, { recursive: true, withFileTypes: true })
  const reading = entries
    .filter((file) => file.isFile())
    .map((file) => readFile(join(file.parentPath, file.name), 'latin1').catch(() => ''))
  const places = {
    table: await scanTable(),
    files: await Promise.all(reading),
    ...{ tried, events, logs: stack.logs, mails: stack.mails, prompts: model.requests },
  }
  const whole = { depth: null, maxArrayLength: null, maxStringLength: null, breakLength: Infinity }
  for (const [place, content] of Object.entries(places)) {
    const text = inspect(content, whole)
    const pieces = ['pl4nted', 'Zq8xKw71', ...forms.map((form) => form.slice(8, 24))]
    expect(
      pieces.filter((piece) => text.includes(piece)),
      place,
    ).toEqual([])
  }
})

it("binds every agent below an edge to the edge's tools", async () => {
  const { owner, server } = await givenShop(stack)
  await givenRule(owner, 'allow', '*')
  const clerk = await givenAgent(owner, 'Clerk', { tools: ['shop__*', 'calculate'] })
  const deputy = await givenAgent(owner, 'Deputy', {
    tools: ['shop__*'],
    delegates: [immediately(clerk)],
  })
  const tools = ['shop__getOrder', `delegate__${clerk.slug}`]
  const lead = await givenAgent(owner, 'Lead', { delegates: [{ ...immediately(deputy), tools }] })
  model.script(callingAs('Clerk', getOrder(), refund()))

  const { output } = await runToEnd(owner, lead)

  expect(output).toContain('There is no tool shop__refund. You have: shop__getOrder.')
  expect(server.requests.map(({ method }) => method)).toEqual(['GET'])
})

describe('an address outside the egress list', () => {
  async function givenSite(fields = {}) {
    const { owner } = await stack.givenTenant()
    const site = await givenWebServer(stack, page)
    const reader = await givenAgent(owner, 'Reader', { tools: ['read_web_page'], ...fields })
    const at = (path: string) => `${site.url}/${path}`
    return { owner, reader, at, paths: () => site.requests.map(({ url }) => url).sort() }
  }

  it('is read if a person wrote it in this thread or in an attachment, and only then', async () => {
    const { owner, reader, at, paths } = await givenSite()
    const { id } = await givenDocument(owner, 'links.txt', `See ${at('attached')} too.`)
    const thread = await givenThread(owner, reader)
    model.script(() => ({ text: `Or try ${at('invented')}` }))
    await thread.say(`Keep this (${at('given')}).`, { attachments: [id] })

    model.script(calling(...['given', 'attached', 'invented', 'given?data=1'].map(at).map(read)))
    await thread.say('Read them.')
    await (await givenThread(owner, reader)).say('Read them.')

    expect(paths()).toEqual(['/attached', '/given'])
  })

  it("is inherited by a delegate, but not from its task, and a person's answer adds one", async () => {
    const { owner, reader, at, paths } = await givenSite()
    const lead = await givenAgent(owner, 'Lead', { delegates: [immediately(reader)], asks: {} })
    const question = { name: 'ask_question', input: { question: `Is it ${at('asked')}?` } }
    const urls = ['given', 'answered', 'asked', 'invented'].map(at)
    model.script((request) => {
      if (nameIn(request) === 'Reader') return calling(...urls.map(read))(request)
      const next = { 1: question, 3: taskFor(reader, `Read ${urls.join(' ')}`) }[
        request.messages.length
      ]
      return next ? { toolCalls: [next] } : { text: 'Done.' }
    })

    const runId = await startRun(owner, lead, { text: `Look at ${at('given')}` })
    await ok(decide(owner, await nextRequest(owner), { action: 'answer', text: at('answered') }))

    expect((await ended(owner, runId)).output).toBe('Done.')
    expect(paths()).toEqual(['/answered', '/given'])
  })

  it('is read in a later turn if a search found it, and is forgotten with its thread', async () => {
    const { owner, reader, at, paths } = await givenSite({ tools: ['read_web_page', 'web_search'] })
    const { url } = await givenSearxng(stack, [{ title: 'Found', url: at('found') }])
    await ok(owner.put('/api/web-search', { provider: 'searxng', url }))
    const thread = await givenThread(owner, reader)

    model.script(calling(search('vans')))
    await thread.say('Search.')
    model.script(calling(read(at('found'))))
    await thread.say('Read it.')

    expect(paths()).toEqual(['/found'])
    expect((await thread.messages())[1].toolCalls[0].sources).toEqual([
      { title: 'Found', url: at('found') },
    ])
    await ok(owner.delete(`/api/threads/${thread.id}`))
    await eventually(async () =>
      expect(
        (await scanTable())
          .filter(({ _et }) => _et === 'KnownAddresses')
          .filter(({ pk }) => pk.includes(thread.id)),
      ).toEqual([]),
    )
  })
})

describe('an operation that wants the web', () => {
  async function givenResearch(tools: string[]) {
    const { owner } = await stack.givenTenant()
    const site = await givenWebServer(stack, page)
    const { id } = await ok(
      owner.post('/api/agents', { name: 'Scout', instructions: 'Look.', tools }),
    )
    await ok(owner.put(`/api/agents/${id}/pins/skl_research_quick`, {}))
    await ok(owner.post(`/api/agents/${id}/skills`, aSkill()))
    await ok(owner.post(`/api/agents/${id}/deploy`, { scope: 'tenant' }))
    const invoke = (name: string, input) =>
      ok(owner.post(`/api/agents/${id}/skills/${name}/invoke`, { input }))
    const found = { title: 'Fleet trial', url: `${site.url}/trial` }
    async function connect() {
      const { url } = await givenSearxng(stack, [found])
      await ok(owner.put('/api/web-search', { provider: 'searxng', url }))
    }
    return { site, found, connect, invoke }
  }

  const citing = (...sources) => {
    const listed = sources.map((source) => ({ ...source, summary: 'Says so.' }))
    return {
      text: JSON.stringify({ overview: 'Yes.', basis: 'sources', sources: listed, gaps: [] }),
    }
  }

  it('searches and reads, and keeps only the sources that came back', async () => {
    const { site, found, connect, invoke } = await givenResearch([
      'web_search',
      'read_web_page',
      'calculate',
    ])
    await connect()
    const invented = { title: 'Imagined almanac', url: `${site.url}/imagined` }
    model.script(({ messages }) => {
      const toolCalls = { 1: [search('vans')], 3: [read(found.url), read(invented.url)] }[
        messages.length
      ]
      return toolCalls ? { toolCalls } : citing(found, invented)
    })

    const { output, notices } = await invoke('research.quick', { topic: 'Vans' })

    expect(output.sources).toMatchObject([found])
    expect(site.requests.map(({ path }) => path)).toEqual(['/trial'])
    expect(model.requests.at(-1).tools).toEqual(['read_web_page', 'web_search'])
    expect(`${model.requests.at(-1).system} ${notices}`).not.toContain('search is off')
    model.script()
    await invoke('check.text', { text: 'Plain.' })
    expect(model.requests.at(-1).tools).toEqual([])
  })

  it('reads only given addresses while search is off, says so, and is made to stop', async () => {
    const { site, found, invoke } = await givenResearch(['web_search', 'read_web_page'])
    model.script(({ lastText, messages }) =>
      lastText.includes('Answer now')
        ? citing()
        : { toolCalls: [read(`${found.url}#${messages.length}`)] },
    )

    const { notices } = await invoke('research.quick', { topic: `Is ${found.url} right?` })

    expect(site.requests).toHaveLength(10)
    expect(model.requests.at(-1).tools).toEqual(['read_web_page'])
    expect(model.requests.at(-1).system).toContain('Web search is off')
    expect(notices).toEqual([expect.stringContaining('Web search is off')])
  })
})

describe('an agent with hundreds of tools', () => {
  const get = (operationId: string) => ({ get: { operationId, responses: {} } })
  const find = (query: string) => ({ name: 'search_tools', input: { query } })

  async function givenTools(count: number) {
    const { owner } = await stack.givenTenant()
    const server = await givenWebServer(stack, page)
    const filler = Array.from({ length: count / 2 - 1 }, (_, n) => [`/w${n}`, get(`getWidget${n}`)])
    const paths = Object.fromEntries([...filler, ['/policies', get('listTravelPolicies')]])
    for (const name of ['shop', 'store']) await registerApi(owner, server.url, { name, paths })
    const clerk = await givenAgent(owner, 'Clerk', { tools: ['shop__*', 'store__*', 'calculate'] })
    return { owner, clerk }
  }

  it('sends a request of the same size for 250 as for 2,500', async () => {
    model.script()
    const sizes = []
    for (const count of [250, 2500]) {
      const { owner, clerk } = await givenTools(count)
      await runToEnd(owner, clerk)
      const { body, tools } = model.requests.at(-1)
      expect(tools).toEqual(['calculate', 'search_tools'])
      sizes.push(JSON.stringify(body).length)
    }
    expect(sizes[1]).toBe(sizes[0])
  })

  it('loads what it finds, drops older reasoning, and keeps a few for later turns', async () => {
    const { owner, clerk } = await givenTools(250)
    const thread = await givenThread(owner, clerk)
    const policies = 'shop__listTravelPolicies'
    const asked = []
    model.script((request) => {
      if (!nameIn(request)) return { text: 'A title' }
      const call = [find('travel policy'), { name: policies, input: {} }][asked.push(request) - 1]
      return call
        ? { reasoning: `Thought ${asked.length}`, toolCalls: [call] }
        : { text: request.lastText }
    })

    expect(textOf(await thread.say('Go.'))).toContain('The page at /policies')
    await thread.say('Again.')

    expect(asked.map(({ tools }) => tools.includes(policies))).toEqual([false, true, true, true])
    expect(JSON.stringify(asked[2].body).match(/Thought \d/g)).toEqual(['Thought 2'])

    const wanted = Array.from({ length: 20 }, (_, n) => `shop__getWidget${n}`)
    const queries = [0, 5, 10, 15].map((from) => find(wanted.slice(from, from + 5).join(' ')))
    model.script(calling(...queries))
    await thread.say('More.')
    const { tools } = model.requests.findLast(nameIn)
    expect(tools.filter((name) => name.startsWith('shop__'))).toEqual(wanted.slice(5).sort())
  })
})
