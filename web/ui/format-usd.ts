const significantDigits = 3

/** Cents from a dollar up. Below that three significant digits, as one call can cost $0.0000315. */
export function formatUsd(amount: string): string {
  const leadingZeros = /^0\.(0*)[1-9]/.exec(amount)?.[1]?.length
  return new Intl.NumberFormat('en-US', {
    style: 'currency',
    currency: 'USD',
    minimumFractionDigits: 2,
    maximumFractionDigits: leadingZeros === undefined ? 2 : leadingZeros + significantDigits,
  }).format(amount as Intl.StringNumericLiteral)
}
