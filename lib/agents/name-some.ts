const mostNamed = 10

/** "A, B and C", ending in a count where there are many. */
export function nameSome(names: string[]): string {
  const more = names.length > mostNamed ? [`${names.length - mostNamed} more`] : []
  return new Intl.ListFormat('en-GB').format([...names.slice(0, mostNamed), ...more])
}
