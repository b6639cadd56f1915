/** What Markdown would act on wherever it stands: escapes, tags, links and entities. */
const alwaysActive = /\||\\(?=[!-/:-@[-`{-~\r\n])|<(?=[a-z/!?])|\](?=\()|&(?=#?\w{1,32};)/gi
/** These act only in pairs, and an underscore not inside a word. */
const pairedMarks = [/\*/g, /`/g, /~/g, /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu]

function writeCell(text: string): string {
  let cell = text.trim().replace(alwaysActive, '\\$&')
  for (const mark of pairedMarks) {
    if ((cell.match(mark)?.length ?? 0) > 1) cell = cell.replace(mark, '\\$&')
  }
  return cell.replace(/\r\n?|\n/g, '<br>')
}

/** Rows of plain text, the first of them the header. Every cell is shown as it was typed. */
export function markdownTable(rows: string[][]): string {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0)
  const lineOf = (cells: string[]) =>
    `| ${Array.from({ length: width }, (_, at) => writeCell(cells[at] ?? '')).join(' | ')} |`
  const [header = [], ...body] = rows
  return [lineOf(header), `|${' --- |'.repeat(width)}`, ...body.map(lineOf)].join('\n')
}

const wholeCellMarks = /^(\*\*|`)(.*[^\\])\1$/

function readCell(markdown: string): string {
  const cell = markdown.trim()
  const [, mark, inner] = wholeCellMarks.exec(cell) ?? []
  const unmarked = mark && inner && !inner.includes(mark) ? inner : cell
  return unmarked.replace(/\\([!-/:-@[-`{-~])|<br ?\/?>/gi, (_, escaped) => escaped ?? '\n')
}

/** The plain text of each cell in one line of a Markdown table. */
export function cellsOfLine(markdown: string): string[] {
  const line = markdown.trim()
  const cells: string[] = []
  let start = line.startsWith('|') ? 1 : 0
  for (let at = start; at < line.length; at++) {
    if (line[at] === '\\') at++
    else if (line[at] === '|') {
      cells.push(line.slice(start, at))
      start = at + 1
    }
  }
  if (start < line.length) cells.push(line.slice(start))
  return cells.map(readCell)
}
