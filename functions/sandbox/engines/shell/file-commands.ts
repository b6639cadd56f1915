import { withArguments } from './with-arguments.ts'

const asFile = (word: string) => (/^-./s.test(word) ? `./${word}` : word)

/** Careful scripts end their options with `--`, which the interpreter's versions of these refuse. */
export const fileCommands = ['head', 'tail', 'sort', 'sed', 'cut'].map((name) =>
  withArguments(name, (args) => {
    const end = args.indexOf('--')
    if (end === -1) return args
    return [...args.slice(0, end), ...args.slice(end + 1).map(asFile)]
  }),
)
