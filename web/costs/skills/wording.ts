const percent = new Intl.NumberFormat('en', { style: 'percent', maximumFractionDigits: 1 })

/** One failure in thousands is not none. */
export function describeShare(share: number | null) {
  if (share === null) return '–'
  return share > 0 && share < 0.001 ? '<0.1%' : percent.format(share)
}

const namedAtMost = 2

export function describeAgents(agents: { name: string }[]) {
  const names = agents.slice(0, namedAtMost).map(({ name }) => name)
  const more = agents.length - names.length
  return more > 0 ? `${names.join(', ')} and ${more} more` : names.join(' and ')
}
