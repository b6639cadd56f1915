const significantDecimals = /^-?0\.(0*[1-9]\d{0,2})/

/** Cents from a dollar up. Below that three significant digits, as one call can cost $0.0000315. */
export function formatUsd(amount: string): string {
  const decimals = Math.max(significantDecimals.exec(amount)?.[1]?.length ?? 0, 2)
  return new Intl.NumberFormat('en-US', {
    style: 'currency',
    currency: 'USD',
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  }).format(amount as Intl.StringNumericLiteral)
}
