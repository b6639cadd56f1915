import { formatUsd, parseUsd } from './amount.ts'

export const capitalised = (words: string) => words.charAt(0).toUpperCase() + words.slice(1)

const cent = parseUsd('0.01')

/** To the cent below, so that no limit seems reached early. Under a dollar, as it is. */
export function showUsd(usd: string): string {
  const amount = parseUsd(usd)
  const shown = amount < 100n * cent ? usd : formatUsd(amount - (amount % cent))
  const format = { style: 'currency', currency: 'USD', maximumFractionDigits: 6 } as const
  return new Intl.NumberFormat('en-US', format).format(shown as Intl.StringNumericLiteral)
}
