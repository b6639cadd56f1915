import Papa from 'papaparse'
import { tidy } from './read-mailboxes.ts'

const delimiters = [',', ';', '\t', '|']
const mostRowsAboveHeader = 20

const titlePatterns = {
  email: /^(work|business|company|primary|user|contact)?e?mail(s|address(es)?|id|1value)?$/,
  name: /^((full|display|employee|contact)?name|person|employee)$/,
  firstName: /^((first|given)name|forename)$/,
  lastName: /^((last|family)name|surname)$/,
  role: /^(user|access)?roles?$/,
  teams: /^(teams?|teamnames?|groups?|departments?)$/,
}
export type Column = keyof typeof titlePatterns

function columnOf(title: string): Column | undefined {
  const letters = title.toLowerCase().replace(/[([][^()[\]]*[)\]]|[^\p{L}\d@]/gu, '')
  const columns = Object.keys(titlePatterns) as Column[]
  return columns.find((column) => titlePatterns[column].test(letters))
}

export type Header = {
  delimiter: string
  /** Counted from 0. */
  index: number
  titles: string[]
  /** What each title stands for, where it is known and the first of its kind. */
  columns: (Column | undefined)[]
}

const countKnown = (header: Header) => header.columns.filter(Boolean).length

function headersWith(text: string, delimiter: string): Header[] {
  const { data } = Papa.parse<string[]>(text, { delimiter, preview: mostRowsAboveHeader + 1 })
  return data.flatMap((cells, index) => {
    const known = cells.map(columnOf)
    if (!known.includes('email') || cells.some((cell) => cell.includes('@'))) return []
    const columns = known.map((column, at) => (known.indexOf(column) === at ? column : undefined))
    return [{ delimiter, index, titles: cells.map(tidy), columns }]
  })
}

/** The row that names an email column. The delimiter is the one that makes most sense of it. */
export function findHeader(text: string): Header | undefined {
  const candidates = delimiters.flatMap((delimiter) => headersWith(text, delimiter))
  return candidates.sort(
    (one, other) => countKnown(other) - countKnown(one) || other.titles.length - one.titles.length,
  )[0]
}
