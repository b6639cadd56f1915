import { isDeepStrictEqual } from 'node:util'
import { type Reading, readColumn, type Table } from '../../knowledge/index.ts'
import { refuseAmbiguity } from './ambiguity.ts'
import { type Arguments, conventionsOf } from './arguments.ts'

/** A column in one of the two tables. */
export type Side = { table: Table; column: number }
/** For each row of the earlier and of the later table, a text that equal values share. */
export type Comparable = { before: string[]; after: string[] }

const cellsOf = ({ table, column }: Side) => table.rows.map(({ cells }) => cells[column] ?? '')

/** Less what an editor changes unasked: spaces, the shape of quotes, and how accents are encoded. */
const tidy = (cell: string) =>
  cell.normalize('NFC').replace(/\s+/g, ' ').replace(/[‘’]/g, "'").replace(/[“”]/g, '"')

function asTexts(side: Side, args: Arguments): string[] {
  const texts = cellsOf(side).map(tidy)
  return args.get('ignore_case') === true ? texts.map((text) => text.toLowerCase()) : texts
}

/** 007 is not 7, and as a key, version 1.10 is not 1.1. */
const isIdentifier = (cell: string, isKey: boolean) =>
  /^0\d+$/.test(cell) || (isKey && /^\d+(\.0*[1-9]\d*|e\d+)$/i.test(cell))

/** Which rows share a value, whatever that value is. */
function patternOf({ before, after }: Comparable): string {
  const firsts = new Map<string, number>()
  const numberOf = (text: string) => firsts.get(text) ?? firsts.set(text, firsts.size).get(text)
  return [...before, ...after].map(numberOf).join()
}

/** Numbers and dates are compared by value, so that 1,200.00 in one export is 1200 in the next. */
export function comparable(before: Side, after: Side, isKey: boolean, args: Arguments): Comparable {
  const texts = { before: asTexts(before, args), after: asTexts(after, args) }
  if ([...texts.before, ...texts.after].some((cell) => isIdentifier(cell, isKey))) return texts
  const earlier = readColumn(before.table, before.column, conventionsOf(args))
  const later = readColumn(after.table, after.column, conventionsOf(args))
  if (!('readings' in earlier && 'readings' in later)) return texts
  const isAlike =
    earlier.kind === later.kind &&
    earlier.unit === later.unit &&
    (earlier.currency ?? later.currency) === (later.currency ?? earlier.currency)
  if (!isAlike) return texts

  const asValues = ({ values }: Reading, blanks: string[]) =>
    values.map((value, at) => (value ? `${value.units}e${value.exponent}` : (blanks[at] ?? '')))
  const pairs = earlier.readings.flatMap((one) => later.readings.map((other) => ({ one, other })))
  // Two versions of one table are written alike, unless their cells show that they are not.
  const alike = pairs.filter(({ one, other }) => one.convention === other.convention)
  const [first = texts, ...rivals] = (alike.length > 0 ? alike : pairs).map(({ one, other }) => ({
    before: asValues(one, texts.before),
    after: asValues(other, texts.after),
  }))
  const differing = rivals.filter((rival) => !isDeepStrictEqual(rival, first))
  if (differing.every((rival) => patternOf(rival) === patternOf(first))) return first
  throw (
    refuseAmbiguity(before.table, before.column, earlier.readings) ??
    refuseAmbiguity(after.table, after.column, later.readings)
  )
}
