import { digitsOf, type Span, spansOf } from './span.ts'

// Digits alone could be anything. A number counts if it is written as only a phone's is, or if a
// word before it says so.

const international =
  /(?<![\w+])\+[1-9]\d{0,14}(?:[ .-]?\(\d{1,4}\)\d{0,8})?(?:[ .-]\d{1,10}){0,6}(?!\d)/dg

const northAmerican =
  /(?<![\w-]|\d\.)(?:1[ .-])?(?:\([2-9]\d\d\) ?|[2-9]\d\d[.-])\d{3}[ .-]\d{4}(?!\w|[.-]\d)/dg

/** With the zero that most countries put before an area code. */
const national =
  /(?<![\w:,/-]|\d[ .])(?:\(0[1-9]\d{0,3}\) ?|0[1-9]\d{0,3}[ ./-])\d{2,8}(?:[ .-]\d{2,4}){0,3}(?![\w:]|[.,-]\d)/dg

const announced =
  /\b(?:(?:tele|cell)?phone|tel|mobile|cell|fax|whatsapp|call)(?:[ _-]?(?:number|no|me|us|is|at|on)){0,3}["':=. ]{1,4}(\(?\d[\d ().-]{5,18}\d)(?![\w:])/dgi

const date = /^(\d\d?[./-]\d\d?[./-](19|20)\d\d|(19|20)\d\d-\d\d-\d\d)\b/
const amount = /^\+[\d ]{1,15}\.\d\d?$|^\+\d{1,3}\.\d+$/
const reference =
  /(#|\b(order|invoice|ref|reference|sku|part|tracking|account|id)( no| number)?)[.: ]{0,3}$/i

const hasDigits = (least: number, most: number) => (found: string) => {
  const { length } = digitsOf(found)
  return length >= least && length <= most && !date.test(found) && !amount.test(found)
}

export function findPhones(text: string): Span[] {
  const isReference = ([start]: Span) => reference.test(text.slice(Math.max(0, start - 24), start))
  const bySpacing = [...spansOf(text, northAmerican), ...spansOf(text, national, hasDigits(10, 12))]
  return [
    // No upper bound: digits that follow a number must not save it from the mask.
    ...spansOf(text, international, hasDigits(9, Infinity)),
    ...spansOf(text, announced, hasDigits(7, 15)),
    ...bySpacing.filter((span) => !isReference(span)),
  ]
}
