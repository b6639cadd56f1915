/** As sign × 0.digits × 10^power, with no zero at the start of the digits. */
function partsOf(numeral: string) {
  const [mantissa = '', exponent = '0'] = numeral.replace(/^[+-]/, '').split(/e/i)
  const [whole = '', fraction = ''] = mantissa.split('.')
  const digits = (whole + fraction).replace(/^0+/, '')
  const sign = numeral.startsWith('-') ? -1 : 1
  const power = digits.length - fraction.length + Number(exponent)
  return { sign: digits ? sign : 0, digits, power }
}

/**
 * Below zero if the first is less, and zero if they are equal. Floats would take two long ids for
 * one, and a library of decimals would weigh on every start of the chat Lambda.
 */
export function compareNumerals(first: string, second: string): number {
  const one = partsOf(first)
  const other = partsOf(second)
  if (one.sign !== other.sign || one.sign === 0) return one.sign - other.sign
  if (one.power !== other.power) return one.sign * (one.power - other.power)

  const ours = one.digits.padEnd(other.digits.length, '0')
  const theirs = other.digits.padEnd(one.digits.length, '0')
  if (ours === theirs) return 0
  return ours > theirs ? one.sign : -one.sign
}
