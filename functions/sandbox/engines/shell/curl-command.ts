import { defineCommand } from 'just-bash/browser'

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
export const curlCommand = defineCommand('curl', async (args, { origCommand }) => {
  if (!origCommand) throw new Error('The interpreter has no curl.')
  const isNeedless = (word: string, index: number) =>
    needless.has(word) || needless.get(args[index - 1] ?? '') === 1
  return origCommand(args.filter((word, index) => !isNeedless(word, index)))
})
