import { createHash, createHmac } from 'node:crypto'
import { describe, expect, it } from 'vitest'
import { aJob, runHere, textsOf } from '../../support/sandbox.ts'

const javaScript = (code: string, options = {}) => runHere(aJob('javascript', code, options))
const shell = (code: string, options = {}) => runHere(aJob('shell', code, options))
const answering = async (text: string) => ({ status: 200, headers: [], body: Buffer.from(text) })

describe('JavaScript', () => {
  it('has what small scripts expect of Node', async () => {
    const code = `#!/usr/bin/env node
      import { readFileSync } from 'node:fs'
      import path from 'path'
      import { parseArgs } from 'node:util'
      import { twice } from './lib/twice.js'
      import rates from '../package/rates.json'
      import legacy from './lib/legacy.cjs'
      const url = new URL('../b?x=1', 'https://example.com/a/c')
      url.searchParams.set('q', 'é &')
      await new Promise((resolve) => setTimeout(resolve, 1))
      console.log(twice(rates.vat), legacy.half(8), path.resolve('a'), import.meta.dirname)
      console.log(parseArgs({ options: { to: { type: 'string' } } }).values, process.env)
      console.log(String(url), readFileSync(0, 'utf8'), new TextEncoder().encode('é'))
      console.log('%s%%', Buffer.from('é').toString('base64'), (1234.5).toLocaleString('de-DE'))
      console.error(new Map([['a', [1n, null]]]), 'é'.localeCompare('Z'))`
    const files = {
      '/package/lib/twice.js': 'export const twice = (n) => n * 2',
      '/package/lib/legacy.cjs': 'exports.half = (n) => n / 2',
      '/package/rates.json': '{ "vat": 21 }',
    }
    const given = { files, args: ['--to', 'a b'], stdin: 'in\0👋', variables: { A: '1' } }

    expect(await javaScript(code, given)).toMatchObject({
      ending: 0,
      stdout: [
        '42 4 /work/a /package',
        "{ to: 'a b' } { A: '1' }",
        'https://example.com/b?x=1&q=%C3%A9+%26 in\0👋 Uint8Array [ 195, 169 ]',
        'w6k=% 1.234,5\n',
      ].join('\n'),
      stderr: "Map(1) { 'a' => [ 1n, null ] } -1\n",
    })
  })

  it('hashes, signs, reads lines and tidies up as Node does', async () => {
    const code = `import { createHash, createHmac, randomBytes } from 'node:crypto'
      import { EOL } from 'node:os'
      import readline from 'node:readline'
      import { setTimeout as sleep } from 'node:timers/promises'
      process.on('unhandledRejection', () => {}).on('exit', (status) => console.log('Left', status))
      console.log(createHash('sha256').update('é').update('b').digest('hex'))
      console.log(createHmac('sha1', 'ké').update('a').digest('base64'), randomBytes(3).length)
      for await (const line of readline.createInterface({ input: process.stdin })) console.group(line)
      const loop = { at: [new Date(0)], map: new Map([[1, new Set([2])]]) }
      const copy = structuredClone(Object.assign(loop, { loop }))
      console.log(copy, copy.at !== loop.at)
      await sleep(1)
      process.stdout.write(EOL, () => process.exit(2))`

    expect(await javaScript(code, { stdin: 'one\r\ntwo\n' })).toMatchObject({
      ending: 2,
      stdout: [
        createHash('sha256').update('éb').digest('hex'),
        `${createHmac('sha1', 'ké').update('a').digest('base64')} 3`,
        'one\ntwo',
        '{ at: [ 1970-01-01T00:00:00.000Z ], map: Map(1) { 1 => Set(1) { 2 } }, loop: [Circular] } true',
        '\nLeft 2\n',
      ].join('\n'),
    })
  })

  it('gives a request up at its signal, and does not wait for a time limit to pass', async () => {
    const code = `const controller = new AbortController()
      setTimeout(() => controller.abort())
      for (const signal of [controller.signal, AbortSignal.timeout(1)]) {
        await fetch('https://slow.test', { signal }).catch(({ name }) => console.log(name))
      }
      const reply = await fetch('https://quick.test', { signal: AbortSignal.timeout(3_600_000) })
      console.log(reply.headers.get('link'))`
    const request = ({ url }) => (url.includes('slow') ? new Promise(() => {}) : answering(''))

    expect(await runHere(aJob('javascript', code), request)).toMatchObject({
      ending: 0,
      stdout: 'AbortError\nTimeoutError\nnull\n',
    })
  })

  it('gives back only what changed in the working folder, byte for byte', async () => {
    const code = `const fs = require('fs')
      for (const n of [1, 2, 3]) fs.appendFileSync('log/a.txt', n + 'é')
      fs.renameSync('old.bin', 'new.bin')
      fs.writeFileSync('same.txt', fs.readFileSync('same.txt'))
      fs.writeFileSync('/tmp/scratch', 'x')
      try { fs.writeFileSync('../package/main.js', '') } catch (error) { console.log(error.code) }
      if (require.main === module) fs.promises.readdir('.').then(console.log)`
    const files = { '/work/old.bin': Uint8Array.of(255, 0), '/work/same.txt': 'é' }

    expect(await javaScript(code, { files })).toEqual({
      ending: 0,
      stdout: "EROFS\n[ 'log', 'new.bin', 'same.txt' ]\n",
      stderr: '',
      written: {
        '/work/log/a.txt': Buffer.from('1é2é3é').toString('base64'),
        '/work/new.bin': '/wA=',
      },
      deleted: ['/work/old.bin'],
    })
  })

  it.each([
    ['import "node:child_process"', 1, /no module "node:child_process".*node:fs/],
    ['require("lodash")', 1, /no module "lodash"/],
    ['\nconst a = {;', 1, /SyntaxError.*\n.*main\.js:2/],
    ['async function main() { await 0; null.x }\nmain()', 1, /TypeError.*\n.*main\.js:1/],
    ['setTimeout(async () => { throw "late" })', 1, /Uncaught 'late'/],
    ['await new Promise(() => {})', 13, /can never settle/],
    ['setInterval(() => {}, 1); try { process.exit(3) } catch { console.error("on") }', 3, /^$/],
    ['Promise.reject(1).catch(() => { process.exitCode = 4 })', 4, /^$/],
  ])('ends %j with its status and cause', async (code, ending, stderr) => {
    expect(await javaScript(code)).toMatchObject({ ending, stderr: expect.stringMatching(stderr) })
  })

  it('saves nothing of a run that writes too much', async () => {
    const code = 'for (let n = 0; n <= 100; n++) require("fs").writeFileSync(n + ".txt", "")'

    expect(await javaScript(code)).toMatchObject({ ending: 'files', written: {} })
  })
})

describe('the shell', () => {
  it('takes arguments as they are, pipes through node, and keeps what it writes', async () => {
    const code = `echo "$# $1|$2|$TEAM"
      jq -r .name | node /package/shout.js '!' | tee out.txt
      rm gone.txt; cat by-node.txt`
    const shout = `const fs = require('fs')
      console.log(fs.readFileSync(0, 'utf8').trim().toUpperCase() + process.argv[2])
      fs.writeFileSync('by-node.txt', process.env.TEAM)`
    const { written, ...result } = await shell(code, {
      args: ['$(echo x); *', ''],
      stdin: '{"name":"zoë"}',
      variables: { TEAM: 'ops' },
      files: { '/package/shout.js': shout, '/work/gone.txt': '' },
    })

    expect(result).toEqual({
      ending: 0,
      stdout: '2 $(echo x); *||ops\nZOË!\nops',
      stderr: '',
      deleted: ['/work/gone.txt'],
    })
    expect(textsOf(written)).toEqual({ '/work/out.txt': 'ZOË!\n', '/work/by-node.txt': 'ops' })
  })

  it('gets through what careful scripts begin with', async () => {
    const code = `set -euo pipefail
      here="$(dirname "$(realpath "$0")")"
      scratch=$(mktemp)
      trap 'rm -f "$scratch"' EXIT
      curl -fsSL --retry 3 --compressed --max-time 9 https://api.test -o "$scratch"
      echo "$here $(uname -s) $(cat "$scratch")"`

    expect(await runHere(aJob('shell', code), ({ url }) => answering(url))).toMatchObject({
      ending: 0,
      stdout: '/package Linux https://api.test\n',
      stderr: expect.stringContaining('runs no handlers'),
    })
  })

  it('takes what follows -- for files, and keeps their text whole', async () => {
    const code = `printf 'é,2\\nb,1\\nc,3\\n' > ./-n
      head -n 2 -- -n | sort -- - | tail -n 1 -- | cut -d, -f1 -- | sed -- 's/$/!/'`

    expect(await shell(code)).toMatchObject({ stdout: 'é!\n', stderr: '' })
  })

  it('takes a separator of one character as it stands in awk', async () => {
    const code = `echo 'a|b.c' | awk -F'|' '{ print $2 }' | awk -F . '{ print $2 }'`

    expect(await shell(code)).toMatchObject({ stdout: 'c\n' })
  })

  it.each([
    ['echo x > /package/main.sh', /read-only/],
    ['rm /package/main.sh', /read-only/],
    ['python3 -V', /python3: command not found\n$/],
    ['f() { f; }; f', /recursion depth \(\d+\) exceeded\n$/],
    ['if then', /syntax error/],
  ])('fails %j with its cause', async (code, cause) => {
    const { ending, stderr } = await shell(code)

    expect(ending).toBeGreaterThan(0)
    expect(stderr).toMatch(cause)
  })
})
