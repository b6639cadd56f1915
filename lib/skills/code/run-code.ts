import { limits, RetinueError } from '../../kernel/index.ts'
import type { Operation } from '../schema.ts'
import type { Arguments } from './arguments.ts'
import { toCsv, toTable } from './convert.ts'
import { diff } from './diff.ts'
import { topN } from './top-n.ts'

type Code = NonNullable<Operation['code']>

const implementations: Record<Code, (args: Arguments) => unknown> = {
  to_csv: toCsv,
  to_table: toTable,
  top_n: topN,
  diff,
}

/**
 * Does a shipped skill's work exactly. Undefined if the input is no table, which leaves it to a
 * model. A table that cannot be read without a guess is `invalid_input`.
 */
export function runCode(code: Code, args: Arguments): { output: unknown } | undefined {
  const output = implementations[code](args)
  if (output === undefined) return undefined
  if (Buffer.byteLength(JSON.stringify(output)) <= limits.computedBytes) return { output }
  throw new RetinueError(
    'too_large',
    `The result would be more than ${limits.computedBytes / 2 ** 20} MB. Ask for fewer rows or columns, or split the data.`,
  )
}
