import { withArguments } from './with-arguments.ts'

/** With how many values follow each. A request is sent once, and comes back decompressed. */
const needless = new Map([
  ['--retry', 1],
  ['--retry-delay', 1],
  ['--retry-max-time', 1],
  ['--retry-all-errors', 0],
  ['--retry-connrefused', 0],
  ['--compressed', 0],
  ['--no-progress-meter', 0],
])

/** Careful scripts give curl options that the interpreter's would refuse. */
export const curlCommand = withArguments('curl', (args) => {
  const isNeedless = (word: string, index: number) =>
    needless.has(word) || needless.get(args[index - 1] ?? '') === 1
  return args.filter((word, index) => !isNeedless(word, index))
})
