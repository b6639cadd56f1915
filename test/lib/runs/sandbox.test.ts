import { describe, expect, it } from 'vitest'
import { givenAgent, givenThread, immediately, ok, resultsIn } from '../../support/journeys.ts'
import { givenPackage } from '../../support/packages.ts'
import { givenStack } from '../../support/stack.ts'
import { givenWebServer } from '../../support/web-server.ts'

const stack = await givenStack({ env: { RETINUE_PROGRAMS: `node=${process.execPath}` } })
const secret = 'planted-secret-0123456789'

/** The model makes these calls in one reply. Gives what it was offered and what it got back. */
async function play(owner, agent, ...toolCalls) {
  const seen = []
  stack.model.script((request) => {
    seen.push(request)
    return seen.length === 1 && toolCalls.length > 0 ? { toolCalls } : { text: 'Done.' }
  })
  const thread = await givenThread(owner, agent)
  await thread.say('Go.')
  expect(JSON.stringify(seen)).not.toContain(secret)
  return { thread, offered: seen[0].tools, results: resultsIn(seen.at(-1)) }
}

const agentOf = (owner, { id }, fields = {}) =>
  ok(owner.post(`/api/skills/${id}/package/agents`, { audience: { scope: 'tenant' }, ...fields }))

describe('the shell and code', () => {
  it("work on the thread's files, and offline reach not even a listed host", async () => {
    const { owner } = await stack.givenTenant()
    const server = await givenWebServer(stack)
    const agent = await givenAgent(owner, 'Coder', {
      tools: ['shell', 'run_code'],
      egress: [server.host],
    })
    const code = `import fs from 'node:fs'
      fs.writeFileSync('sum.txt', String(eval(fs.readFileSync('in/n.txt', 'utf8').trim().replaceAll('\\n', '+'))))
      fs.rmSync('in', { recursive: true })
      await fetch('${server.url}')`

    const { thread, results } = await play(
      owner,
      agent,
      { name: 'shell', input: { command: 'mkdir in; seq 4 > in/n.txt; echo Made.' } },
      { name: 'run_code', input: { code } },
    )

    expect(results[0].text).toBe('Files written: in/n.txt (8 bytes).\n\nMade.')
    expect(results[1].text).toMatch(/status 1.*sum\.txt.*deleted: in\/n\.txt.*is offline/s)
    expect((await ok(owner.get(`/api/threads/${thread.id}/files`))).items).toMatchObject([
      { path: 'sum.txt', sizeBytes: 2 },
    ])
    expect(server.requests).toEqual([])
  })

  it('are not offered, nor are scripts, and are refused, with the sandbox off', async () => {
    const { owner } = await stack.givenTenant()
    const skill = await givenPackage(owner, {}, { 'scripts/wave.sh': 'echo Hi' })
    const agent = await agentOf(owner, skill, { tools: ['shell', 'run_code'], sandbox: 'off' })

    const { offered, results } = await play(
      owner,
      agent,
      { name: 'shell', input: { command: 'echo Hi' } },
      { name: 'script__greeter__wave', input: {} },
      { name: 'load_skill', input: { name: 'greeter' } },
    )

    expect(offered).toEqual(['load_skill', 'read_skill_file'])
    expect(results.map(({ isError }) => Boolean(isError))).toEqual([true, true, false])
    expect(results[2].text).toContain('You cannot run scripts/wave.sh here.')
  })
})

describe("a package's script", () => {
  const more = `metadata:\n  retinue-egress: api.example.test\n  retinue-variables: "[{name: TOKEN, secret: true}, {name: TONE, default: warm}]"\n`

  it('has its typed arguments, files and variables, and gives no secret away', async () => {
    const { owner } = await stack.givenTenant()
    const agentsOwn = await givenWebServer(stack)
    const wave = `# Waves.\n# @param {string} who\n# @param {integer} [times=2]\n# @readonly
      echo "$(cat /package/word.txt) $1 $2 $TONE $TOKEN" | tee said.txt
      curl ${agentsOwn.url}`
    const files = { 'scripts/wave.sh': wave, 'word.txt': 'Hello', 'scripts/plot.py': '' }
    const skill = await givenPackage(owner, { more }, files)
    const fields = { variables: { TOKEN: secret }, tools: ['run_code'], egress: [agentsOwn.host] }
    const agent = await agentOf(owner, skill, fields)

    const { thread, results } = await play(
      owner,
      agent,
      { name: 'script__greeter__wave', input: { who: 'Zoë; ls' } },
      { name: 'script__greeter__wave', input: { who: 'Zoë', times: 'many' } },
      {
        name: 'run_code',
        input: { code: 'console.log(process.env, require("fs").readFileSync("said.txt", "utf8"))' },
      },
      { name: 'load_skill', input: { name: 'greeter' } },
    )

    expect(skill.warnings).toMatchObject([{ message: expect.stringContaining('plot.py (Python)') }])
    const { items } = await ok(owner.get('/api/agents'))
    expect(items.find(({ id }) => id === agent.id).inputs).toMatchObject([
      { name: 'who', required: true },
      { name: 'times', default: 2 },
    ])
    expect(results[0].text).toContain('Hello Zoë; ls 2 warm [secret]')
    expect(results[1].text).toMatch(/invalid_input.*times/s)
    expect(results[2].text).toMatch(/^\{\} Hello Zoë; ls 2 warm \*+$/)
    expect(results[3].text).toMatch(
      /call the tool script__greeter__wave.*not run scripts\/plot\.py/,
    )
    expect(agentsOwn.requests).toEqual([])
    expect(JSON.stringify(await thread.messages())).not.toContain(secret)
  })

  it("reaches an operator's private service by its port, though saved on Windows", async () => {
    const { owner } = await stack.givenTenant()
    const service = await givenWebServer(stack, () => 'In stock.')
    const look = `# @param item\r\nif true; then\r\n  curl -s ${service.url}/$1\r\nfi\r\n`
    const declared = `metadata:\n  retinue-egress: "${service.host}"\n`
    const skill = await givenPackage(owner, { more: declared }, { 'look.sh': look })
    const call = { name: 'script__greeter__look', input: { item: 'chair' } }

    const { results } = await play(owner, await agentOf(owner, skill), call)

    expect(results[0].text).toBe('In stock.')
    expect(service.requests).toMatchObject([{ url: '/chair' }])
  })

  it('asks if it could write with a secret, and can be denied by name, in a delegate too', async () => {
    const { owner } = await stack.givenTenant()
    const skill = await givenPackage(owner, { more }, { 'post.sh': 'echo', 'drop.sh': 'echo' })
    const worker = await agentOf(owner, skill)
    const lead = await givenAgent(owner, 'Lead', { delegates: [immediately(worker)] })
    const rule = { name: 'No drops', tools: ['script__greeter__drop'], effect: 'deny' }
    await ok(owner.post('/api/compliance/rules', rule))
    const scripts = ['drop', 'post'].map((name) => ({
      name: `script__greeter__${name}`,
      input: {},
    }))
    const delegation = [{ name: `delegate__${worker.slug}`, input: { task: 'Go.' } }]
    stack.model.script(({ tools }) => ({
      toolCalls: tools.includes('load_skill') ? scripts : delegation,
    }))

    await ok(owner.post('/api/runs', { agentId: lead.id, text: 'Go.' }))

    await expect
      .poll(async () => (await ok(owner.get('/api/compliance/decisions'))).items)
      .toMatchObject([
        { tool: 'script__greeter__post', effect: 'ask' },
        { tool: 'script__greeter__drop', effect: 'deny' },
      ])
  })

  it("fetches a pull request for the catalogue's code review, with its token", async () => {
    const { owner } = await stack.givenTenant()
    const pull = {
      title: 'Mend totals',
      state: 'open',
      head: { ref: 'fix' },
      base: { ref: 'main' },
    }
    const github = await givenWebServer(
      stack,
      ({ path, headers }) => {
        if (!headers['user-agent']) return new Response('', { status: 403 })
        const mayRead =
          path === '/repos/acme/shop/pulls/7' && headers.authorization === `Bearer ${secret}`
        if (!mayRead) return new Response('', { status: 404 })
        return headers.accept === 'application/vnd.github.diff' ? '+total' : pull
      },
      { name: 'api.github.com' },
    )
    const variables = { GITHUB_TOKEN: secret, GITHUB_API_URL: github.url }
    const agent = await agentOf(owner, { id: 'skl_code_review' }, { variables })
    const input = { url: 'https://github.com/acme/shop/pull/7/files' }

    const { results } = await play(owner, agent, {
      name: 'script__code-review__fetch-pull-request',
      input,
    })

    expect(results[0].text).toMatch(/shop-7\.diff.*Mend totals \(open, fix into main\).*\+total/s)
  })
})

describe('a command-line tool', () => {
  const echo = 'console.log(JSON.stringify([process.argv.slice(1), process.env]))'
  const show = {
    name: 'show',
    description: 'Shows what it is given.',
    writes: false,
    parameters: [
      { name: 'text' },
      { name: 'offset', type: 'integer', required: false },
      { name: 'all', type: 'boolean', required: false },
    ],
    arguments: [
      ...['-e', echo, '--'].map((word) => ({ word })),
      { parameter: 'offset', flag: '--offset=' },
      { parameter: 'all', flag: '-a' },
      { parameter: 'text' },
    ],
  }
  const entry = { kind: 'command', name: 'cli', program: 'node', operations: [show] }

  it('gets each value as one argument and never as an option, with only its variables', async () => {
    const { owner } = await stack.givenTenant()
    const variables = [{ name: 'TOKEN', secret: true, value: secret }]
    const saved = await ok(owner.post('/api/registry', { ...entry, variables }))
    const agent = await givenAgent(owner, 'Runner', { tools: ['cli__show'] })
    const inputs = [
      { text: 'a b; $(id)', offset: -1, all: true },
      { text: '', all: false },
      { text: '--help' },
    ]

    const { results } = await play(
      owner,
      agent,
      ...inputs.map((input) => ({ name: 'cli__show', input })),
    )

    expect(results.map(({ text }) => text)).toEqual([
      '[["--offset=-1","-a","a b; $(id)"],{"TOKEN":"[secret]"}]',
      '[[""],{"TOKEN":"[secret]"}]',
      expect.stringContaining('cannot begin with "-"'),
    ])
    expect(JSON.stringify(saved)).not.toContain(secret)
  })

  it('is one of the programs that the operator allows, which only admins see', async () => {
    const { owner } = await stack.givenTenant()
    const { apiKey } = await ok(owner.post('/api/keys', { name: 'Builder', role: 'builder' }))

    expect((await ok(owner.get('/api/registry/programs'))).items).toEqual([{ name: 'node' }])
    expect((await stack.client(apiKey).get('/api/registry/programs')).status).toBe(403)
    const refusals = [
      [{ program: 'sh' }, 'has not allowed "sh"'],
      [{ operations: [{ ...show, arguments: [] }] }, 'Nothing uses the parameter "text"'],
      [{ variables: [{ name: 'TOKEN', secret: true }] }, 'Give TOKEN a value'],
      ...['LD_PRELOAD', 'PATH', 'node_options', 'BASH_ENV'].map((name) => [
        { variables: [{ name, value: 'x' }] },
        'cannot be set',
      ]),
    ]
    for (const [fields, cause] of refusals) {
      expect(await owner.post('/api/registry', { ...entry, ...fields })).toMatchObject({
        status: 400,
        body: { detail: expect.stringContaining(cause) },
      })
    }
  })
})
