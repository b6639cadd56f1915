import { hasCode, RetinueError, readJson } from '../../kernel/index.ts'
import { filledRows, tableOfRows } from './find-header.ts'
import { checkTableSize, nameColumns, type Table } from './table.ts'

const isRecord = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

function cellOf(value: unknown): string {
  if (value === null || value === undefined) return ''
  if (typeof value !== 'object') return String(value).trim()
  const isPlainList = Array.isArray(value) && value.every((item) => typeof item !== 'object')
  return isPlainList ? value.join('; ') : JSON.stringify(value)
}

/** A nested field becomes a column such as `address.city`. */
const fieldsOf = (record: object, prefix = ''): [string, string][] =>
  Object.entries(record).flatMap(([key, value]) =>
    isRecord(value) ? fieldsOf(value, `${prefix}${key}.`) : [[prefix + key, cellOf(value)]],
  )

function tableOfList(list: unknown[], name?: string): Table {
  if (list.length > 0 && list.every(Array.isArray)) {
    return tableOfRows(filledRows(list.map((row) => row.map(cellOf))), { name })
  }
  const sources = list.map((item) => (isRecord(item) ? item : { [name ?? 'Value']: item }))
  const records = sources.map((source) => new Map(fieldsOf(source)))
  const keys = [...new Set(records.flatMap((record) => [...record.keys()]))]
  checkTableSize(records.length, keys.length)
  const rows = records.map((record, index) => ({
    number: index + 1,
    cells: keys.map((key) => record.get(key) ?? ''),
    source: sources[index],
  }))
  return { name, columns: nameColumns(keys), rows }
}

const listsIn = (record: object): [string, unknown[]][] =>
  Object.entries(record).flatMap(([key, value]) => {
    if (Array.isArray(value)) return [[key, value]]
    return isRecord(value) ? listsIn(value) : []
  })

/** A list is a table. An object has a table for each of its lists, named by the field. */
export function tablesOfValue(value: unknown): Table[] {
  if (Array.isArray(value)) return [tableOfList(value)]
  return isRecord(value) ? listsIn(value).map(([name, list]) => tableOfList(list, name)) : []
}

const startsAsJson = /^\s*(\[\s*(\]\s*$|\{\s*["}]|\[\s*["\d]|"|[-\d.]+\s*(,|\]\s*$))|\{\s*")/
const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/gi

/** With a comment, JSON is still meant as JSON, and a model must not read it instead. */
const commentLines = /^[ \t]*(\/\/|\/\*).*$/gm

function parse(text: string): unknown {
  try {
    return readJson(text, 'The data')
  } catch (error) {
    if (!hasCode(error, 'invalid_input')) throw error
    const advice = 'Check that it is complete, and has no comment, trailing comma, NaN or Infinity.'
    throw new RetinueError('invalid_input', `${error.message} ${advice}`, { cause: error })
  }
}

/** A long id would lose its last digits as a JavaScript number, so it is read as text. */
function readExactly(text: string): unknown {
  const value = parse(text)
  if (!/\d{16}/.test(text)) return value
  const keepDigits = (token: string) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token
  return parse(text.replace(stringOrNumber, keepDigits))
}

/** JSON, or an object on each line. Undefined for other text; broken JSON is refused. */
export function readJsonTables(text: string): Table[] | undefined {
  if (!startsAsJson.test(text.slice(0, 2000).replace(commentLines, ''))) return undefined
  const lines = text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
  const isJsonLines = lines.length > 1 && lines.every((line) => /^\{.*\}$/.test(line))
  const value = readExactly(isJsonLines ? `[${lines.join(',')}]` : text)
  const tables = tablesOfValue(value)
  return tables.length > 0 ? tables : [tableOfList([value])]
}
