import { defineCommand } from 'just-bash/browser'

const asFile = (word: string) => (/^-./s.test(word) ? `./${word}` : word)

/** Careful scripts end their options with `--`, which the interpreter's versions of these refuse. */
export const fileCommands = ['head', 'tail', 'sort', 'sed', 'cut'].map((name) =>
  defineCommand(name, async (args, { origCommand }) => {
    if (!origCommand) throw new Error(`The interpreter has no ${name}.`)
    const end = args.indexOf('--')
    if (end === -1) return origCommand(args)
    return origCommand([...args.slice(0, end), ...args.slice(end + 1).map(asFile)])
  }),
)
