import { SandboxModule } from '../../../tools/index.ts'

/** Each way to name a module, on a line that is no comment. */
const loading =
  /(?:\brequire\(|\bimport\(|^import |^(?:import\b.{0,500}|\}) from )['"]([\w@][\w@:./-]{0,99})['"]/g

const isComment = (line: string) => /^(\/\/|\/?\*)/.test(line)

/** The modules that a JavaScript file loads by name and that the sandbox does not have. */
export function missingModules(source: string): string[] {
  const lines = source.split('\n').map((line) => line.trim())
  const names = lines
    .filter((line) => !isComment(line))
    .flatMap((line) => Array.from(line.matchAll(loading), ([, name = '']) => name))
    .map((name) => name.replace(/^node:/, ''))
  return [...new Set(names)].filter((name) => !SandboxModule.safeParse(name).success)
}
