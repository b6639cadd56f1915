import * as z from 'zod'
import { invalidInput } from '../../kernel/index.ts'
import type { Conventions } from '../../knowledge/index.ts'

/** As `readArguments` gives them: checked against the skill's parameters, with documents as text. */
export type Arguments = Map<string, string | number | boolean>

export const textOf = (args: Arguments, name: string) => String(args.get(name) ?? '')

export const refuse = (parameter: string, message: string) =>
  invalidInput([{ field: `input.${parameter}`, message }])

export const conventionsOf = (args: Arguments): Conventions => ({
  decimalMark: z.enum(['point', 'comma']).safeParse(args.get('decimal_mark')).data,
  dateOrder: z.enum(['day_first', 'month_first']).safeParse(args.get('date_order')).data,
})
