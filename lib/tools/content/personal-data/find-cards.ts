import { digitsOf, spansOf } from './span.ts'

/** Each is tried at every place, so a number before a card or its code after it hides nothing. */
const layouts = [
  /(?<![\da-z]|\d\.)(?=(\d{14,19})(?![\da-z]|\.\d))/dgi,
  /(?<!\d)(?=(\d{4}([ .-])\d{4}\2\d{4}\2\d{3,4})(?!\d))/dg,
  /(?<!\d)(?=(\d{4}([ .-])\d{4}\2\d{4}\2\d{4}\2\d{3})(?!\d))/dg,
  /(?<!\d)(?=(\d{4}([ .-])\d{6}\2\d{4,5})(?!\d))/dg,
]

/** One number in ten passes Luhn's check, so it must also start as a network's of its length does. */
const networks: Record<number, RegExp> = {
  14: /^3[0689]/,
  15: /^3[47]/,
  16: /^(4|5[0-8]|2[2-7]|35|6)/,
  19: /^(4|35|6)/,
}

function passesLuhn(digits: string): boolean {
  const values = [...digits].reverse().map((digit, place) => Number(digit) * (1 + (place % 2)))
  return values.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0
}

function isCard(found: string): boolean {
  const digits = digitsOf(found)
  return (networks[digits.length]?.test(digits) ?? false) && passesLuhn(digits)
}

export const findCards = (text: string) =>
  layouts.flatMap((layout) => [...spansOf(text, layout, isCard)])
