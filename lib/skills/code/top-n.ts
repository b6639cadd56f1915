import {
  compareDecimals,
  isBlank,
  type Row,
  readColumn,
  recordOf,
  type Table,
} from '../../knowledge/index.ts'
import { refuseAmbiguity } from './ambiguity.ts'
import { type Arguments, conventionsOf, refuse, textOf } from './arguments.ts'
import { chooseColumn, chooseTable, findColumns, tablesIn } from './choose.ts'
import { dataRows } from './data-rows.ts'

/** Ties keep their order, and rows without a value come last in either direction. */
function rank<Value>(
  rows: Row[],
  values: (Value | undefined)[],
  compare: (one: Value, other: Value) => number,
  args: Arguments,
): Row[] {
  const direction = args.get('order') === 'lowest' ? 1 : -1
  const valued = rows.flatMap((row, at) =>
    values[at] === undefined ? [] : { row, value: values[at] },
  )
  valued.sort((one, other) => direction * compare(one.value, other.value))
  const blank = rows.filter((_, at) => values[at] === undefined)
  return [...valued.map(({ row }) => row), ...blank].slice(0, Number(args.get('n')))
}

function topRows(table: Table, at: number, args: Arguments): Row[] {
  const isText = args.get('as_text') === true
  const column = isText ? ({ kind: 'text' } as const) : readColumn(table, at, conventionsOf(args))
  if (column.kind === 'mixed') {
    throw refuse(
      'data',
      `${column.fault} Correct or empty that cell, or set as_text to rank by the alphabet.`,
    )
  }
  if (column.kind === 'text') {
    const texts = table.rows.map(({ cells }) => (isBlank(cells[at] ?? '') ? undefined : cells[at]))
    return rank(table.rows, texts, new Intl.Collator('en', { numeric: true }).compare, args)
  }

  const [top = [], rival = top] = column.readings.map(({ values }) =>
    rank(table.rows, values, compareDecimals, args),
  )
  if (top.every((row, place) => row === rival[place])) return top
  throw refuseAmbiguity(table, at, column.readings)
}

export function topN(args: Arguments): object[] | undefined {
  if (Number(args.get('n')) < 1) throw refuse('n', 'Ask for 1 or more.')
  const tables = tablesIn(args, 'data')
  if (tables.length === 0) return undefined

  const field = textOf(args, 'field')
  const hasField = (table: Table) => findColumns(table, field).length > 0
  const table = dataRows(chooseTable(tables, args, hasField))
  if (table.columns.length === 0) return []
  const column = chooseColumn(table, field, 'field')
  return topRows(table, column, args).map((row) => recordOf(table, row))
}
