import { Decimal } from 'decimal.js'
import { limits, RetinueError } from '../../../kernel/index.ts'

/** In lowest terms, with the sign on top. Thirds stay exact, so 100 / 3 * 3 is 100. */
export type Fraction = { top: bigint; bottom: bigint; isExact: boolean }

/** For what no fraction can hold. It has far more digits than are shown. */
export const Approximate = Decimal.clone({ precision: 80, rounding: Decimal.ROUND_HALF_UP })

const largest = 10n ** BigInt(limits.calculationDigits)
const longestTerm = largest ** 2n

export const refusal = (detail: string) => new RetinueError('invalid_input', detail)
const outOfRange = () =>
  refusal(
    `A number in this is too large or too small. Stay between 1e-${limits.calculationDigits} and 1e${limits.calculationDigits}, or work with logarithms.`,
  )

export const magnitude = (whole: bigint) => (whole < 0n ? -whole : whole)

function commonDivisor(one: bigint, other: bigint): bigint {
  let [larger, smaller] = [magnitude(one), magnitude(other)]
  while (smaller !== 0n) [larger, smaller] = [smaller, larger % smaller]
  return larger
}

export const toDecimal = ({ top, bottom }: Fraction) =>
  new Approximate(String(top)).div(String(bottom))

export function fraction(top: bigint, bottom = 1n, isExact = true): Fraction {
  if (bottom === 0n) throw refusal('This divides by zero, which has no result.')
  const divisor = commonDivisor(top, bottom) * (bottom < 0n ? -1n : 1n)
  const reduced = { top: top / divisor, bottom: bottom / divisor, isExact }
  const size = magnitude(reduced.top)
  if (size > reduced.bottom * largest || (size > 0n && size * largest < reduced.bottom)) {
    throw outOfRange()
  }
  // Unchecked, the terms would grow with every step, and so would the time.
  return reduced.bottom > longestTerm ? fromDecimal(toDecimal(reduced), false) : reduced
}

export function fromDecimal(value: Decimal, isExact: boolean): Fraction {
  if (value.isNaN()) throw refusal('This has no result among the real numbers.')
  if (!value.isFinite() || Math.abs(value.e) > limits.calculationDigits) throw outOfRange()
  const [whole = '', decimals = ''] = value.toFixed().split('.')
  return fraction(BigInt(whole + decimals), 10n ** BigInt(decimals.length), isExact)
}

/** A number that has underflowed would otherwise pass for zero. */
export function notZero(value: Decimal): Decimal {
  if (value.isZero()) throw outOfRange()
  return value
}

export const negate = (value: Fraction): Fraction => ({ ...value, top: -value.top })

export const add = (a: Fraction, b: Fraction) =>
  fraction(a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom, a.isExact && b.isExact)

export const subtract = (a: Fraction, b: Fraction) => add(a, negate(b))

export const multiply = (a: Fraction, b: Fraction) =>
  fraction(a.top * b.top, a.bottom * b.bottom, a.isExact && b.isExact)

export const divide = (a: Fraction, b: Fraction) =>
  fraction(a.top * b.bottom, a.bottom * b.top, a.isExact && b.isExact)

export const compare = (a: Fraction, b: Fraction) =>
  Math.sign(Number(a.top * b.bottom - b.top * a.bottom))

export function floor({ top, bottom, isExact }: Fraction): Fraction {
  const towardsZero = top / bottom
  return fraction(top < 0n && bottom > 1n ? towardsZero - 1n : towardsZero, 1n, isExact)
}
