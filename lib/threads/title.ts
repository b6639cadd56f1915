const mostCharacters = 60

/** The opening words of a text, on one line, cut between characters as people see them. */
export function titleFrom(text: string): string {
  const line = text
    .trim()
    .slice(0, 1000)
    .replace(/[\s\p{Cc}]+/gu, ' ')
  if (line.length <= mostCharacters) return line

  const cutAt = new Intl.Segmenter().segment(line).containing(mostCharacters)?.index
  const start = line.slice(0, cutAt)
  const lastSpace = start.lastIndexOf(' ')
  return `${lastSpace > mostCharacters / 2 ? start.slice(0, lastSpace) : start}…`
}
