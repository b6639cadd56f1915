import { invalidInput, limits } from '../../kernel/index.ts'
import type { ToolArguments } from '../context.ts'
import type { CommandBinding } from './schema.ts'

function faultOf(text: string, mayBeginWithDash: boolean) {
  if (text.includes('\0')) return 'Remove the NUL character.'
  if (text.length > limits.commandArgumentChars) {
    return `Give at most ${limits.commandArgumentChars} characters.`
  }
  if (text.startsWith('-') && !mayBeginWithDash) {
    return 'It cannot begin with "-", which the program would read as an option.'
  }
  return undefined
}

export const givenValue = (args: ToolArguments, name: string) =>
  Object.hasOwn(args, name) ? (args[name] ?? undefined) : undefined

/** Each value is one argument, whatever it holds, and never one that reads as an option. */
export function argumentList(binding: CommandBinding, args: ToolArguments): string[] {
  return binding.arguments.flatMap((argument) => {
    if ('word' in argument) return [argument.word]
    const { parameter, flag } = argument
    const value = givenValue(args, parameter)
    if (value === undefined) return []

    const isJoined = flag?.endsWith('=') ?? false
    if (typeof value === 'boolean' && flag && !isJoined) return value ? [flag] : []

    const text = String(value)
    // An enum's values are the admin's own words.
    const declared = binding.parameters.find(({ name }) => name === parameter)
    const isChosen = declared?.type === 'enum' && declared.values?.includes(text) === true
    const message = faultOf(text, isJoined || isChosen)
    if (message) throw invalidInput([{ field: parameter, message }])

    if (!flag) return [text]
    return isJoined ? [flag + text] : [flag, text]
  })
}
