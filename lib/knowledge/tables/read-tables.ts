import { readJsonTables } from './read-json-tables.ts'
import { readMarkdownTables } from './read-markdown-tables.ts'
import { readSeparated } from './read-separated.ts'
import type { Table } from './table.ts'

/** Models hand data over in a code fence. */
function unfenced(text: string): string {
  const trimmed = text.trim()
  const isFenced = /^```\w*\n/.test(trimmed) && trimmed.indexOf('\n```') === trimmed.length - 4
  return isFenced ? trimmed.slice(trimmed.indexOf('\n') + 1, -4) : text
}

/**
 * The tables in JSON, Markdown or CSV, and none for prose. Throws `invalid_input` for a table
 * that cannot be read without a guess.
 */
export function readTables(written: string): Table[] {
  const text = unfenced(written.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'))
  const json = readJsonTables(text)
  if (json) return json
  const markdown = readMarkdownTables(text)
  return markdown.length > 0 ? markdown : readSeparated(text)
}
