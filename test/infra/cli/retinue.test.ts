import { readdir, readFile } from 'node:fs/promises'
import { expect, it } from 'vitest'
import { inProject } from '../../../infra/build/project.js'
import manifest from '../../../package.json' with { type: 'json' }
import { givenHostProcess } from '../../support/host-process.ts'

/** The keeper and dynoxide both have the database's path among their arguments. */
async function databaseProcesses(folder: string) {
  const processes = []
  for (const pid of (await readdir('/proc')).map(Number).filter(Boolean)) {
    const command = await readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => '')
    if (command.includes(folder)) processes.push({ pid, isKeeper: command.includes('keeper.js') })
  }
  return processes
}

const onLinux = it.runIf(process.platform === 'linux')

it('answers --version and --help, and refuses an unknown command', async () => {
  const { run } = await givenHostProcess()
  const [version, help, unknown] = [run(['--version']), run(['start', '--help']), run(['begin'])]

  expect(await Promise.all([version.exitCode, help.exitCode, unknown.exitCode])).toEqual([0, 0, 2])
  expect(version.output.stdout).toBe(`${manifest.version}\n`)
  expect(help.output.stdout).toContain('RETINUE_MODELS')
  expect(unknown.output.stderr).toContain('There is no command "retinue begin"')
})

it('has help for the ledger command', async () => {
  const help = (await givenHostProcess()).run(['ledger', 'check', '--help'])

  expect(await help.exitCode).toBe(0)
  expect(help.output.stdout).toContain('Exit codes')
})

it('says which Node it needs when run on an older one', async () => {
  const { run } = await givenHostProcess()
  const pretend = "Object.defineProperty(process.versions,'node',{value:'20.18.3'})"

  const old = run(['start'], { NODE_OPTIONS: `--import=data:text/javascript,${pretend}` })

  expect(await old.exitCode).toBe(1)
  expect(old.output.stderr).toContain('needs Node 20.19 or later, and this is 20.18.3')
})

it('reports a bad setting in one line', async () => {
  const refused = (await givenHostProcess()).run(['start'], { PORT: 'eighty' })

  expect(await refused.exitCode).toBe(1)
  expect(refused.output.stderr).toBe('PORT must be a whole number from 0 to 65535.\n')
})

onLinux('warns of nothing, and leaves no process after Ctrl-C in mid-answer', async () => {
  const { start, folder, model, settings } = await givenHostProcess()
  const host = await start({ AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: undefined })
  const { owner } = await host.givenTenant()
  const agents = await owner.get('/api/agents')
  model.script(() => new Promise(() => {}))
  await owner.post('/api/runs', { agentId: agents.body.items[0].id, text: 'Take your time.' })
  await expect.poll(() => model.requests).toHaveLength(1)
  expect(await databaseProcesses(folder)).toHaveLength(2)

  expect(await host.kill('SIGINT')).toBe(0)

  expect(await databaseProcesses(folder)).toEqual([])
  expect(host.output.stderr).toBe('')
  expect(await readdir(settings.RETINUE_DATA)).not.toContain('models')
})

onLinux('takes its database with it on kill -9, and restarts with all its data', async () => {
  const { start, folder } = await givenHostProcess()
  const first = await start()
  const { owner } = await first.givenTenant()
  const firstDatabase = await databaseProcesses(folder)
  expect(firstDatabase).toHaveLength(2)

  process.kill(first.pid, 'SIGKILL')
  const second = await start({ PORT: new URL(first.url).port })

  expect((await second.client(owner.apiKey).get('/api/agents')).status).toBe(200)
  for (const ofFirst of firstDatabase) {
    await expect.poll(() => databaseProcesses(folder)).not.toContainEqual(ofFirst)
  }
})

onLinux.each(['SIGTERM', 'SIGKILL'])('stops when `npm start` alone gets %s', async (signal) => {
  const { start, folder } = await givenHostProcess({ command: ['npm', '--prefix', inProject()] })
  const npm = await start()

  process.kill(npm.pid, signal)

  // The host holds npm's output open, so this waits for both.
  await npm.exitCode
  expect(await databaseProcesses(folder)).toEqual([])
})

onLinux('exits with a message if its database stops', async () => {
  const { start, folder } = await givenHostProcess()
  const host = await start()
  const dynoxide = (await databaseProcesses(folder)).find(({ isKeeper }) => !isKeeper)

  process.kill(dynoxide.pid, 'SIGKILL')

  expect(await host.exitCode).toBe(1)
  expect(host.output.stderr).toContain('The local database stopped.')
})
