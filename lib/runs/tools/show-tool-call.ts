import type { AskedToolCall } from '../requests/schema.ts'

/** Characters that cannot be seen, or that reorder what can, would hide what is being approved. */
const visible = (text: string) =>
  text.replace(/[^\P{C}\n\t]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`)

/** A fence longer than any in the text, so that the text stays text. */
function fenced(text: string, least: number) {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0)
  return '`'.repeat(Math.max(least, longest + 1))
}

function inline(text: string): string {
  const fence = fenced(text, 1)
  return `${fence} ${visible(text).replaceAll('\n', ' ')} ${fence}`
}

function showArgument([name, value]: [string, unknown]): string {
  const text = typeof value === 'string' && value.trim() ? value : JSON.stringify(value, null, 2)
  if (text.length <= 60 && !text.includes('\n')) return `${inline(name)}: ${inline(text)}`
  const fence = fenced(text, 3)
  return `${inline(name)}:\n\n${fence}\n${visible(text)}\n${fence}`
}

const plain = (text: string) => text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>#|~]/g, '\\$&')

/** A call as Markdown for its approver, with every argument whole. */
export function showToolCall({ name, arguments: args, reason, priceUsd }: AskedToolCall): string {
  const lines = Object.entries(args).map(showArgument)
  return [
    `A call of ${inline(name)} with ${lines.length > 0 ? 'exactly these arguments:' : 'no arguments.'}`,
    ...lines,
    ...(priceUsd ? [`It costs ${priceUsd} USD.`] : []),
    plain(reason),
  ].join('\n\n')
}

/** Each plain value under its nearest name, as a list has no room for brackets. */
function leavesOf(value: unknown, name: string): string[] {
  if (typeof value !== 'object' || value === null) return [`${name}: ${value}`]
  return Object.entries(value).flatMap(([key, inner]) =>
    leavesOf(inner, Array.isArray(value) ? name : key),
  )
}

/** The same on one line, for lists. */
export function summariseToolCall({ name, arguments: args }: AskedToolCall): string {
  return visible(leavesOf(args, name).join(', ')) || name
}
