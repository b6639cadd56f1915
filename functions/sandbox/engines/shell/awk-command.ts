import { withArguments } from './with-arguments.ts'

const literally = (separator: string) => separator.replace(/^[|.+*?$(){}]$/, '[$&]')

/**
 * A separator of one character is meant as it stands, but the interpreter's awk reads it as a
 * pattern: `-F'|'` would fail, and `-F.` give empty fields.
 */
export const awkCommand = withArguments('awk', (args) => {
  // A program that reads FS would see the change.
  if (args.some((word) => /\bFS\b/.test(word))) return args

  return args.map((word, index) => {
    if (args[index - 1] === '-F') return literally(word)
    return word.startsWith('-F') ? `-F${literally(word.slice(2))}` : word
  })
})
