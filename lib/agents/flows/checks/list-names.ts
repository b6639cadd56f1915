const mostShown = 30

/** The choices, for a message that names the way out. */
export function listNames(names: Iterable<unknown>): string {
  const all = [...names]
  const shown = all.slice(0, mostShown).join(', ') || 'none'
  return all.length > mostShown ? `${shown} and ${all.length - mostShown} more` : shown
}
