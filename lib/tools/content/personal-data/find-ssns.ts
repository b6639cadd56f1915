import { digitsOf, spansOf } from './span.ts'

const grouped = /(?<![\w-]|\d[ .])\d{3}[ -]\d{2}[ -]\d{4}(?!\w|[.-]\d)/dg

const announced = /\b(?:ssn|social security)\D{1,20}(\d{9})(?!\d)/dgi

/** No number with these parts is ever issued. */
const isIssued = (found: string) => /^(?!000|666|9)\d{3}(?!00)\d{2}(?!0000)/.test(digitsOf(found))

export const findSsns = (text: string) => [
  ...spansOf(text, grouped, isIssued),
  ...spansOf(text, announced, isIssued),
]
