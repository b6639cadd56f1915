import { type ChangeObject, diffLines, diffWordsWithSpace } from 'diff'

export type Piece = Pick<ChangeObject<string>, 'value' | 'added' | 'removed'>

/** Lines that both texts have, or those that took the place of others, word by word. */
export type Block = { lines: string[] } | { pieces: Piece[] }

/** Past this many edits the search grows slow, and the result says no more than "all is new". */
const mostEdits = { maxEditLength: 1000 }

const replacement = (before: string, after: string): Piece[] => [
  { value: before, added: false, removed: true },
  { value: after, added: true, removed: false },
]

const withoutLastBreak = (text: string) => text.replace(/\n$/, '')

export function blocksOf(before: string, after: string): Block[] {
  const changes = diffLines(`${before}\n`, `${after}\n`, mostEdits) ?? replacement(before, after)
  const stretches: (string | { removed: string; added: string })[] = []
  for (const { value, added, removed } of changes) {
    const text = withoutLastBreak(value)
    const last = stretches.at(-1)
    if (!added && !removed) stretches.push(text)
    else if (added && typeof last === 'object') last.added = text
    else stretches.push({ removed: removed ? text : '', added: added ? text : '' })
  }

  return stretches.map((stretch) => {
    if (typeof stretch === 'string') return { lines: stretch.split('\n') }
    const { removed, added } = stretch
    return { pieces: diffWordsWithSpace(removed, added, mostEdits) ?? replacement(removed, added) }
  })
}
