import { textOf } from '../../json-object.ts'

/** A spec's Markdown or HTML as one line of at most so many characters, ending at a sentence if it can. */
export function prose(value: unknown, mostChars: number): string {
  if (mostChars === 0) return ''
  const line = textOf(value)
    .slice(0, mostChars * 2 + 200)
    .replace(/!?\[([^[\]]*)\]\([^()\s]*\)/g, '$1')
    .replace(/<\/?(a|b|i|p|br|em|ul|ol|li|div|span|code|strong)\b[^<>]*>/gi, ' ')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
  return (line.length > mostChars ? cut(line, mostChars) : line).replace(/\p{Surrogate}/gu, '')
}

function cut(line: string, mostChars: number) {
  const sentenceEnd = line.lastIndexOf('. ', mostChars - 1)
  if (sentenceEnd > mostChars / 4) return line.slice(0, sentenceEnd + 1)
  const wordEnd = line.lastIndexOf(' ', mostChars - 1)
  return `${line.slice(0, wordEnd > mostChars / 2 ? wordEnd : mostChars - 1)}…`
}
