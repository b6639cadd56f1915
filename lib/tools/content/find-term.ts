import { unescaped } from './json-escapes.ts'
import { hasInvisible, wordsOf } from './words-of.ts'

type Trie = { term?: string; next: Map<string, Trie> }

const tries = new WeakMap<string[], Trie>()

function trieOf(terms: string[]): Trie {
  const known = tries.get(terms)
  if (known) return known

  const root: Trie = { next: new Map() }
  for (const term of terms) {
    let node = root
    for (const word of wordsOf(term)) {
      const next = node.next.get(word) ?? { next: new Map() }
      node.next.set(word, next)
      node = next
    }
    node.term = term
  }
  tries.set(terms, root)
  return root
}

function findAmong(root: Trie, words: string[]): string | undefined {
  for (let start = 0; start < words.length; start++) {
    let node: Trie | undefined = root
    for (let at = start; node; at++) {
      node = node.next.get(words[at] ?? '')
      if (node?.term) return node.term
    }
  }
  return undefined
}

function findIn(root: Trie, text: string): string | undefined {
  // An invisible character may split a word, or stand for the space between two.
  const found = findAmong(root, wordsOf(text))
  return found ?? (hasInvisible(text) ? findAmong(root, wordsOf(text, ' ')) : undefined)
}

/** The first of the terms that the text holds as whole words, however many terms there are. */
export function findTerm(terms: string[], text: string): string | undefined {
  if (terms.length === 0) return undefined
  const root = trieOf(terms)
  const asJson = unescaped(text)
  return findIn(root, text) ?? (asJson === text ? undefined : findIn(root, asJson))
}
