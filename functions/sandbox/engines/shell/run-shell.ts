// The browser's build has no Python, SQLite, native code or access to real files.
import { Bash, type BashOptions, type CommandName, getCommandNames } from 'just-bash/browser'
import type { Ending, Machine } from '../machine.ts'
import { awkCommand } from './awk-command.ts'
import { curlCommand } from './curl-command.ts'
import { fileCommands } from './file-commands.ts'
import { nodeCommand } from './node-command.ts'
import { preambleCommands } from './preamble-commands.ts'
import { mountFiles, readFiles } from './shell-files.ts'

/** They are listed in this build, and do not work in it. */
const missingCommands = ['sqlite3', 'tar', 'xan', 'yq']
const commands = getCommandNames().filter(
  (name) => !missingCommands.includes(name),
) as CommandName[]

/** The interpreter's advice is for whoever embeds it, and would mislead a model. */
const withoutAdvice = (text: string) =>
  text
    .replace(/, increase executionLimits\.\w+/g, '')
    .replace(/not available in browser environments\..*/g, 'not found')

const curlThrough =
  (machine: Machine): BashOptions['fetch'] =>
  async (url, { method = 'GET', headers, body, followRedirects = true } = {}) => {
    const answer = await machine.request({
      url,
      method,
      headers: [...new Headers(headers)],
      body: typeof body === 'string' ? Buffer.from(body) : body,
      followsRedirects: followRedirects,
    })
    if ('refusal' in answer) throw new Error(answer.refusal)
    return { ...answer, headers: Object.fromEntries(answer.headers) }
  }

export async function runShell(machine: Machine, main: string, args: string[]): Promise<Ending> {
  const fs = await mountFiles(machine)
  const bash = new Bash({
    fs,
    cwd: machine.cwd,
    env: { HOME: machine.cwd, ...machine.variables },
    fetch: curlThrough(machine),
    commands,
    customCommands: [
      nodeCommand(machine),
      awkCommand,
      curlCommand,
      ...fileCommands,
      ...preambleCommands,
    ],
  })

  // The arguments are handed over as a list, so none of them is ever read as shell.
  const result = await bash
    .exec('bash', { args: [main, ...args], stdin: machine.stdin })
    .catch((error: Error) => ({ stdout: '', stderr: `bash: ${error.message}\n`, exitCode: 1 }))
  machine.print('stderr', withoutAdvice(result.stderr))
  machine.print('stdout', result.stdout)
  machine.files = (await readFiles(fs)).files
  return result.exitCode
}
