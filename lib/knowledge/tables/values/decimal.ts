/** Exactly `units` × 10^`exponent`, without trailing zeros, so that equal values are alike. */
export type Decimal = { units: bigint; exponent: number; approximate: number }

export function decimalOf(digits: string, exponent = 0): Decimal {
  const significant = digits.replace(/(?<=\d)0+$/, '')
  const units = BigInt(significant)
  return {
    units,
    exponent: units === 0n ? 0 : exponent + digits.length - significant.length,
    approximate: Number(`${digits}e${exponent}`),
  }
}

export function compareDecimals(one: Decimal, other: Decimal): number {
  if (one.approximate !== other.approximate) return one.approximate - other.approximate
  const least = Math.min(one.exponent, other.exponent)
  const scaled = ({ units, exponent }: Decimal) => units * 10n ** BigInt(exponent - least)
  return Math.sign(Number(scaled(one) - scaled(other)))
}
