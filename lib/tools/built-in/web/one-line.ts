/** Others' text, cut short and kept from posing as a further line of a result. */
export function oneLine(text: string, mostChars: number): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ').trim()
  if (line.length <= mostChars) return line
  return `${line.slice(0, mostChars - 1).replace(/\p{Cs}$/u, '')}…`
}
