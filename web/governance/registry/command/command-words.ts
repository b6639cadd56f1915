import type { CommandArgument, CommandBinding } from '../../../../lib/tools/commands/schema.ts'

/** No shell reads the command. The quotes only show where a word with spaces ends. */
const quoted = (word: string) => (word === '' || /\s/.test(word) ? JSON.stringify(word) : word)

function wordsOf(argument: CommandArgument, { parameters }: CommandBinding) {
  if ('word' in argument) return quoted(argument.word)
  const { parameter: name, flag = '' } = argument
  const parameter = parameters.find((each) => each.name === name)
  if (parameter?.type === 'boolean' && flag) return `[${flag}]`
  const gap = flag === '' || flag.endsWith('=') ? '' : ' '
  const words = `${flag}${gap}<${name}>`
  return parameter?.required === false ? `[${words}]` : words
}

/** The command as a manual page would write it. */
export function describeCommand(program: string, binding: CommandBinding) {
  const words = binding.arguments.map((argument) => wordsOf(argument, binding))
  return [program, ...words, ...(binding.stdin ? [`< <${binding.stdin}>`] : [])].join(' ')
}
