const mostMatches = 3
const leastLikeness = 0.6

function pairsOf(name: string) {
  const letters = name.toLowerCase().replace(/[^a-z\d]/g, '')
  return new Set(Array.from(letters.slice(1), (_, index) => letters.slice(index, index + 2)))
}

/** The candidates that share most of their letter pairs with the name, likest first. */
export function nearMatches(name: string, candidates: string[]): string[] {
  const wanted = pairsOf(name)
  const scored = candidates.map((candidate) => {
    const pairs = pairsOf(candidate)
    const shared = [...pairs].filter((pair) => wanted.has(pair)).length
    return { candidate, likeness: (2 * shared) / (pairs.size + wanted.size) }
  })
  return scored
    .filter(({ likeness }) => likeness >= leastLikeness)
    .sort((one, other) => other.likeness - one.likeness)
    .slice(0, mostMatches)
    .map(({ candidate }) => candidate)
}
