/** What a function's bundle holds beside its code, by path from the function's working folder. */
export const bundleLayout = {
  /** A file, because a long offering would not fit in Lambda's 4 KB of environment. */
  offering: 'offering.json',
  web: 'web',
  /** The program that the extract function runs as a child process. */
  reader: 'reader.mjs',
  /** The program that the sandbox function starts for each job. */
  runner: 'runner.mjs',
} as const
