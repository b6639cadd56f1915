import { limits, RetinueError } from '../../kernel/index.ts'
import { readJsonTables } from './read-json-tables.ts'
import { readMarkdownTables } from './read-markdown-tables.ts'
import { readSeparated } from './read-separated.ts'
import type { Table } from './table.ts'

/** Models hand data over in a code fence, often with a sentence around it. */
function unfenced(text: string): string {
  const [, fenced, after, more] = text.split(/^```\w*$/m, 4)
  return fenced && after !== undefined && more === undefined ? fenced.slice(1) : text
}

/**
 * The tables in JSON, Markdown or CSV, and none for prose. Throws `invalid_input` for a table
 * that cannot be read without a guess.
 */
export function readTables(written: string): Table[] {
  if (written.length > limits.tableChars) {
    const most = limits.tableChars.toLocaleString('en-US')
    throw new RetinueError('too_large', `The data may have ${most} characters at most. Split it.`)
  }
  const text = written.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')
  const markdown = readMarkdownTables(text)
  if (markdown.length > 0) return markdown
  const data = unfenced(text)
  return readJsonTables(data) ?? readSeparated(data)
}
