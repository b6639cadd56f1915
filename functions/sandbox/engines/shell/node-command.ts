import { defineCommand, type IFileSystem } from 'just-bash/browser'
import type { Files, Machine } from '../machine.ts'
import { readFiles } from './shell-files.ts'

const usage = 'Usage: node FILE [ARGUMENTS], or node -e CODE\n'
/** What a shell reports for a process that the system has killed. */
const killed = 137

async function writeBack(fs: IFileSystem, before: Files, after: Machine) {
  for (const path of before.keys()) if (!after.files.has(path)) await fs.rm(path)
  for (const path of after.folders) {
    if (!(await fs.exists(path))) await fs.mkdir(path, { recursive: true })
  }
  for (const [path, bytes] of after.files) {
    if (bytes !== before.get(path)) await fs.writeFile(path, bytes)
  }
}

/** `node` in the shell: the same JavaScript engine, over the shell's files as they are now. */
export const nodeCommand = (outer: Machine) =>
  defineCommand('node', async ([first, ...rest], { fs, cwd, stdin, exportedEnv }) => {
    const input = Buffer.from(String(stdin), 'latin1').toString()
    const isInline = first === undefined || ['-', '-e', '--eval'].includes(first)
    if (!isInline && first.startsWith('-')) return { stdout: '', stderr: usage, exitCode: 9 }

    const { files, folders } = await readFiles(fs)
    const main = fs.resolvePath(cwd, isInline ? '[eval]' : first)
    const isPiped = first === undefined || first === '-'
    if (isInline) files.set(main, Buffer.from(isPiped ? input : (rest.shift() ?? '')))

    const printed = { stdout: '', stderr: '' }
    const machine: Machine = {
      ...outer,
      files: new Map(files),
      folders,
      cwd,
      variables: { ...outer.variables, ...exportedEnv },
      stdin: input,
      print(stream, text) {
        printed[stream] += text
      },
    }
    const { runJavaScript } = await import('../javascript/run-javascript.ts')
    const ending = await runJavaScript(machine, main, rest)
    if (typeof ending === 'string') {
      return { ...printed, stderr: `${printed.stderr}node: out of ${ending}\n`, exitCode: killed }
    }
    await writeBack(fs, files, machine)
    return { ...printed, exitCode: ending }
  })
