import { isIPv4, isIPv6 } from 'node:net'
import { type Span, spansOf } from './span.ts'

const letter = String.raw`\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{M}`

/** It starts at the @ and looks back, so a long run of letters is read only once. */
const email = new RegExp(
  String.raw`@(?<=([${letter}\d_][${letter}\d._%+'-]{0,63})@)(?:[${letter}\d-]{1,63}\.){1,8}[${letter}]{2,24}`,
  'gu',
)

/** As in "logo@2x.png". */
const imageName = /\.(png|jpe?g|gif|webp|svg)$/i

export function* findEmails(text: string): Generator<Span> {
  for (const { 0: domain, 1: name = '', index } of text.matchAll(email)) {
    if (!imageName.test(domain)) yield [index - name.length, index + domain.length]
  }
}

const version4 =
  /(?<![\w.])(?=\d)(?<!\b(?:version|release|build|section|clause):? )\d{1,3}(?:\.\d{1,3}){3}(?!\w|\.\d)/dgi

const version6 = /(?<![\w:])[\da-f]{1,4}(?::[\da-f]{0,4}){1,6}:[\da-f]{1,4}(?!\w|:\w)/dgi

/** "a::b" is code, and "1::2" a slice. */
const isVersion6 = (found: string) => isIPv6(found) && /^\w{4}:/.test(found) && /\d/.test(found)

export const findIpAddresses = (text: string) => [
  ...spansOf(text, version4, isIPv4),
  ...spansOf(text, version6, isVersion6),
]
