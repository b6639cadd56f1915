import { defineCommand } from 'just-bash/browser'

/** The interpreter's own command, given arguments that it understands. */
export const withArguments = (name: string, mend: (args: string[]) => string[]) =>
  defineCommand(name, async (args, { origCommand }) => {
    if (!origCommand) throw new Error(`The interpreter has no ${name}.`)
    return origCommand(mend(args))
  })
