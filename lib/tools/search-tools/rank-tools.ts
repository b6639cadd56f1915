import MiniSearch from 'minisearch'
import type { Tool } from '../schema.ts'
import { termOf, wordsOf } from './terms.ts'

const mostIndexedChars = 400

/** The best first. A tool that the query names exactly comes before all others. */
export function rankTools<Found extends Tool>(tools: Found[], query: string): Found[] {
  const index = new MiniSearch({
    fields: ['name', 'title', 'description'],
    tokenize: wordsOf,
    processTerm: termOf,
  })
  index.addAll(
    tools.map(({ name, title, description }, id) => ({
      id,
      name,
      title,
      description: description.slice(0, mostIndexedChars),
    })),
  )
  const found = index.search(query, {
    boost: { name: 3, title: 2 },
    prefix: (term) => term.length > 3,
    fuzzy: (term) => (term.length > 4 ? 0.2 : false),
  })

  const mentioned = new Set(query.split(/[^\w-]+/))
  const named = tools.filter(({ name }) => mentioned.has(name))
  return [...new Set([...named, ...found.flatMap(({ id }) => tools[id] ?? [])])]
}
