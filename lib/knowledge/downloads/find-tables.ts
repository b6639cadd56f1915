import type { MarkedToken, Tokens } from 'marked'
import { hasCode, limits } from '../../kernel/index.ts'
import { unguarded } from '../../money/index.ts'
import { tablesOfValue } from '../tables/read-json-tables.ts'
import { readTables } from '../tables/read-tables.ts'
import { gridOf, type Table } from '../tables/table.ts'
import { joinPlainText, known, readMarkdown } from './read-markdown.ts'

export type Sheet = { name?: string; grid: string[][]; separator?: string }

function sheetOf(table: Table): Sheet {
  const { name, separator } = table
  const grid = gridOf(table)
  return { name, separator, grid: separator ? grid.map((cells) => cells.map(unguarded)) : grid }
}

/** Data that cannot be read exactly is not offered as CSV. It is whole in the other formats. */
function sheetsOfData(read: () => Table[]): Sheet[] {
  try {
    return read().map(sheetOf)
  } catch (error) {
    if (hasCode(error, 'invalid_input') || hasCode(error, 'too_large')) return []
    throw error
  }
}

const textOfCell = ({ tokens }: Tokens.TableCell | Tokens.ListItem) => joinPlainText(tokens).trim()

function tablesIn(token: MarkedToken): Sheet[] {
  switch (token.type) {
    case 'table':
      return [{ grid: [token.header, ...token.rows].map((cells) => cells.map(textOfCell)) }]
    case 'code':
      return /^(csv|tsv|json)?$/i.test(token.lang ?? '')
        ? sheetsOfData(() => readTables(token.text))
        : []
    case 'list':
      return token.items.flatMap(({ tokens }) => known(tokens).flatMap(tablesIn))
    case 'blockquote':
      return known(token.tokens).flatMap(tablesIn)
    default:
      return []
  }
}

const listsIn = (token: MarkedToken): Sheet[] =>
  token.type === 'list'
    ? [{ grid: [['Item'], ...token.items.map((item) => [textOfCell(item)])] }]
    : []

function underHeadings(tokens: MarkedToken[], find: (token: MarkedToken) => Sheet[]): Sheet[] {
  let heading: string | undefined
  return tokens.flatMap((token) => {
    if (token.type === 'heading') heading = joinPlainText(token.tokens)
    return find(token).map((sheet) => ({ ...sheet, name: sheet.name ?? heading }))
  })
}

function sheetsOfText(text: string): Sheet[] {
  // Only a Data skill writes this much, and its tables need no Markdown parser.
  if (text.length > limits.docxChars) return sheetsOfData(() => readTables(text))
  const tokens = readMarkdown(text)
  const tables = underHeadings(tokens, tablesIn)
  if (tables.length > 0) return tables
  const data = sheetsOfData(() => readTables(text))
  return data.length > 0 ? data : underHeadings(tokens, listsIn)
}

/** The tables in an output: those of a text or else its lists, or the lists of a typed value. */
export function findTables(output: unknown): Sheet[] {
  const sheets =
    typeof output === 'string' ? sheetsOfText(output) : sheetsOfData(() => tablesOfValue(output))
  return sheets.filter(({ grid }) => grid.length > 1)
}
