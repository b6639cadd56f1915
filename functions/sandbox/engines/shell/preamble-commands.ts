import { defineCommand } from 'just-bash/browser'

const printing = (stdout: string, stderr = '') => ({ stdout, stderr, exitCode: 0 })

/** No signal ever comes and /tmp does not last, so the usual handler would have nothing to do. */
const trap = defineCommand('trap', async () =>
  printing('', 'trap: the sandbox runs no handlers, and goes on without this one\n'),
)

const uname = defineCommand('uname', async ([option]) =>
  printing(option === '-m' ? 'wasm32\n' : 'Linux\n'),
)

const realpath = defineCommand('realpath', async (args, { fs, cwd }) => {
  const paths = args.filter((word) => !word.startsWith('-'))
  const resolving = paths.map((path) => {
    const whole = fs.resolvePath(cwd, path)
    return fs.realpath(whole).catch(() => whole)
  })
  return printing((await Promise.all(resolving)).map((path) => `${path}\n`).join(''))
})

/** What scripts begin with and the interpreter lacks. Under `set -e` each would end the script. */
export const preambleCommands = [trap, uname, realpath]
