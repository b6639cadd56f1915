import Papa from 'papaparse'
import { csvOfRows, unguarded } from '../../money/index.ts'
import type { Operation } from '../schema.ts'

/** Where a model wrote the CSV in the code's place, only its prompt has kept formulas out. */
export function guardAnswer({ code }: Pick<Operation, 'code'>, output: unknown): unknown {
  if (code !== 'to_csv' || typeof output !== 'string') return output
  const text = output
    .replace(/^```\w*$/gm, '')
    .replace(/\r\n?/g, '\n')
    .trim()
  const { data, meta } = Papa.parse<string[]>(text, { delimitersToGuess: [',', ';', '\t'] })
  return csvOfRows(
    data.map((cells) => cells.map(unguarded)),
    meta.delimiter,
  )
}
