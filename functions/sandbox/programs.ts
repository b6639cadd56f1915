import { basename, isAbsolute } from 'node:path'
import * as z from 'zod'
import { Program } from '../../lib/tools/index.ts'

function readProgram(item: string): [name: string, path: string] {
  const at = isAbsolute(item) ? -1 : item.indexOf('=')
  return at < 0 ? [basename(item), item] : [item.slice(0, at), item.slice(at + 1)]
}

/** RETINUE_PROGRAMS: the path of each program that the operator allows, by its name. */
export const Programs = z
  .string()
  .default('')
  .transform((text) => text.split(',').map((item) => item.trim()))
  .transform((items) => items.filter(Boolean).map(readProgram))
  .refine(
    (list) => list.every(([name, path]) => Program.safeParse({ name }).success && isAbsolute(path)),
    'must list absolute paths with commas between, as in /usr/bin/jq,convert=/opt/bin/magick.',
  )
  .refine(
    (list) => new Map(list).size === list.length,
    'lists two programs of one name. Give one another, as in jq2=/opt/bin/jq.',
  )
  .transform((list) => new Map(list))
export type Programs = z.infer<typeof Programs>
