import { limits } from '../../../kernel/index.ts'
import {
  Approximate,
  type Fraction,
  fraction,
  fromDecimal,
  magnitude,
  negate,
  notZero,
  refusal,
  toDecimal,
} from './fraction.ts'

/** Past it, the rounding of a base near 1 would show in the result. */
const largestExponent = 10n ** 30n
const deepestExactRoot = 100n

function exactRoot(whole: bigint, degree: bigint): bigint | undefined {
  if (degree === 1n) return whole
  if (degree > deepestExactRoot) return undefined
  const near = new Approximate(String(whole)).pow(new Approximate(1).div(String(degree)))
  const root = BigInt(near.toFixed(0))
  return root ** degree === whole ? root : undefined
}

/** Undefined where the result is no fraction, or too long a one. */
function exactPower(base: Fraction, exponent: Fraction): Fraction | undefined {
  const top = exactRoot(base.top, exponent.bottom)
  const bottom = exactRoot(base.bottom, exponent.bottom)
  if (top === undefined || bottom === undefined) return undefined

  const times = magnitude(exponent.top)
  const digits = Math.max(String(top).length, String(bottom).length)
  if (top !== bottom && digits * Number(times) > 4 * limits.calculationDigits) return undefined
  const isExact = base.isExact && exponent.isExact
  return exponent.top < 0n
    ? fraction(bottom ** times, top ** times, isExact)
    : fraction(top ** times, bottom ** times, isExact)
}

export function power(base: Fraction, exponent: Fraction): Fraction {
  if (magnitude(exponent.top) > largestExponent * exponent.bottom) {
    throw refusal('An exponent in this is too large. Stay below 1e30, or work with logarithms.')
  }
  if (base.top === 0n) {
    return fraction(exponent.top === 0n ? 1n : 0n, exponent.top < 0n ? 0n : 1n, base.isExact)
  }
  if (base.top < 0n) {
    if (exponent.bottom % 2n === 0n) {
      throw refusal('An even root of a negative number has no result among the real numbers.')
    }
    const positive = power(negate(base), exponent)
    return exponent.top % 2n === 0n ? positive : negate(positive)
  }
  return (
    exactPower(base, exponent) ??
    fromDecimal(notZero(toDecimal(base).pow(toDecimal(exponent))), false)
  )
}
