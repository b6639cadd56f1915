import { existsSync, readFileSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { createSandboxHandler } from '../../../functions/sandbox/handler.ts'
import { Programs } from '../../../functions/sandbox/programs.ts'
import { givenFolder } from '../../support/folder.ts'
import { aJob, builtRunner } from '../../support/sandbox.ts'
import { givenWebServer, resolveNothing } from '../../support/web-server.ts'

const folder = await givenFolder()
const network = { allowHosts: [], resolve: resolveNothing }
const stack = { deps: { network } }
const programs = Programs.parse(`/bin/sh, node=${process.execPath}, ${join(folder, 'gone')}`)

const run = (job, bounds = {}, signal?) =>
  createSandboxHandler({ runner: builtRunner, network, programs, bounds })(job, signal)

describe('code', () => {
  it('is stopped when its time is up', async () => {
    const reply = await run(aJob('shell', 'sleep 1000'), { timeMs: 300 })

    expect(reply).toMatchObject({ ending: 'time' })
  })

  it('is stopped by its caller in an endless loop, and what it printed is kept', async () => {
    const stopping = new AbortController()
    const server = await givenWebServer(stack, () => stopping.abort())
    const code = `console.log('Begun.'); fetch('${server.url}'); for (;;) {}`

    const reply = await run(
      aJob('javascript', code, { egress: [server.host] }),
      {},
      stopping.signal,
    )

    expect(reply).toMatchObject({ ending: 'time', stdout: 'Begun.\n' })
  })

  it.each([
    ['javascript', 'const all = []; for (;;) all.push(new ArrayBuffer(2 ** 24))'],
    [
      'javascript',
      'const s = "x".repeat(2 ** 20); for (let n = 0; ; n++) require("fs").appendFileSync("a" + n, s)',
    ],
    [
      'shell',
      'a=x; for n in $(seq 23); do a=$a$a; done; for n in $(seq 99); do echo $n$a > $n; done',
    ],
  ] as const)('is stopped when it swells: %s %s', async (kind, code) => {
    const reply = await run(aJob(kind, code), { memoryBytes: 2 ** 27 })

    expect(`${reply.ending} ${reply.stderr}`).toMatch(/^memory $|ENOSPC/)
  })

  it('is stopped when it prints without end', async () => {
    const reply = await run(aJob('javascript', 'for (;;) console.log("é".repeat(99))'))

    expect(reply.ending).toBe('output')
    expect(reply.stdout.length).toBeLessThan(64 * 1024)
  })

  it('can recurse a few thousand deep, and no further', async () => {
    const code = `const depth = (n) => (n ? depth(n - 1) + 1 : 0)
      console.log(depth(3000))
      try { depth(Infinity) } catch (error) { console.log(error.message) }
      JSON.parse('['.repeat(1e6))`

    expect(await run(aJob('javascript', code))).toMatchObject({
      ending: 'stack',
      stdout: '3000\nstack overflow\n',
    })
  })

  it('sees no file or variable of the host, and nothing of an earlier job', async () => {
    const planted = join(folder, 'planted.txt')
    await writeFile(planted, 'planted')
    const look = `const fs = require('fs')
      console.log(Object.keys(process.env).sort().join(), fs.existsSync('${planted}'), fs.readdirSync('/tmp'))`
    await run(
      aJob('javascript', 'require("fs").writeFileSync("/tmp/left", "")', {
        variables: { EARLIER: 'earlier' },
      }),
    )

    const reply = await run(
      aJob('shell', `cat ${planted}; node /package/look.js`, {
        files: { '/package/look.js': look },
      }),
    )

    expect(reply.stdout).toBe('HOME,OLDPWD,PATH,PWD false []\n')
    expect(reply.stderr).toContain('No such file')
  })
})

describe('the network', () => {
  const attempt = `const attempt = (url, init) =>
    fetch(url, init).then((reply) => reply.text(), (error) => error.message).then(console.log);`

  it('is only the listed hosts, so often, and so much', async () => {
    const unlisted = await givenWebServer(stack)
    const server = await givenWebServer(stack, ({ path, method, body, headers }) => {
      if (path === '/away') return Response.redirect(unlisted.url)
      return path === '/large' ? 'x'.repeat(2000) : `${method} ${headers['x-team']} ${body}`
    })
    const code = `${attempt}
      await attempt('${server.url}', { method: 'post', headers: { 'X-Team': 'ops' }, body: 'é' })
      for (const url of ['${unlisted.url}', '${server.url}/away', '${server.url}/large', '${server.url}'])
        await attempt(url)`
    const job = aJob('javascript', code, { egress: [server.host] })

    const { stdout } = await run(job, { requests: 4, requestBytes: 1000 })

    expect(stdout.trim().split('\n')).toEqual([
      'POST ops é',
      expect.stringContaining(`fetch failed:`),
      expect.stringMatching(/fetch failed:.*redirect/),
      expect.stringContaining('more than 1,000 bytes'),
      expect.stringContaining('4 requests at most'),
    ])
    expect(unlisted.requests).toEqual([])
  })

  it('serves curl, and refuses a write from code that may only read', async () => {
    const server = await givenWebServer(stack, () => ({ name: 'Zoë' }))
    const code = `curl -s ${server.url} | jq -r .name; curl -d x=1 ${server.url}`

    const reply = await run(aJob('shell', code, { egress: [server.host], onlyReads: true }))

    expect(reply).toMatchObject({ stdout: 'Zoë\n', stderr: expect.stringContaining('only read') })
    expect(server.requests).toMatchObject([{ method: 'GET' }])
  })
})

describe('a program', () => {
  const command = (program: string, args: string[], more = {}) => ({
    kind: 'command',
    program,
    args,
    stdin: '',
    variables: {},
    ...more,
  })

  function isRunning(id: number) {
    try {
      // One that has ended is listed until the system gets round to it.
      const isListedOnly =
        existsSync('/proc') && /\) Z/.test(readFileSync(`/proc/${id}/stat`, 'utf8'))
      return !isListedOnly && process.kill(id, 0)
    } catch {
      return false
    }
  }

  it('has only its variables, and an empty folder that is removed', async () => {
    const code = `const fs = require('fs')
      console.log(JSON.stringify([process.env, fs.readdirSync('.'), fs.readFileSync(0, 'utf8'), process.cwd()]))
      fs.writeFileSync('left', '')`

    const reply = await run(command('node', ['-e', code], { variables: { A: '1' }, stdin: 'é' }))

    const [variables, files, stdin, cwd] = JSON.parse(reply.stdout)
    expect([variables, files, stdin]).toEqual([{ A: '1' }, [], 'é'])
    expect(existsSync(cwd)).toBe(false)
  })

  it.each([
    ['exit 3', 3],
    ['while :; do echo yyyyyyyyyyyyyyyyyyyyyyyy; done', 'output'],
  ])('takes what it started with it: %s', async (rest, ending) => {
    const reply = await run(command('sh', ['-c', `/bin/sleep 1000 & echo $!; ${rest}`]))

    expect(reply.ending).toBe(ending)
    await expect.poll(() => isRunning(Number.parseInt(reply.stdout, 10))).toBe(false)
  })

  it('is stopped when its time is up', async () => {
    const reply = await run(command('sh', ['-c', '/bin/sleep 1000']), { timeMs: 50 })

    expect(reply.ending).toBe('time')
  })

  it.each([
    ['gone', 'could not be started (ENOENT)'],
    ['/bin/sh', 'no longer allows'],
  ])('says why %s does not run', async (program, cause) => {
    expect((await run(command(program, []))).stderr).toContain(cause)
  })

  it.each(['jq', 'a b=/bin/jq', '/bin/jq,/opt/jq'])('cannot be allowed as %j', (setting) => {
    expect(Programs.safeParse(setting).success).toBe(false)
  })
})
