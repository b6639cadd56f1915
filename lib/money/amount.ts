import * as z from 'zod'

const decimals = 9
const perUsd = 10n ** BigInt(decimals)

/** A stored amount. The SDK gives a number for one that fits and a `bigint` for a larger one. */
export const Amount = z.union([z.bigint(), z.int().transform(BigInt)])

/** Takes a decimal string that `SignedUsd` accepts. */
export function parseUsd(usd: string): bigint {
  if (usd.startsWith('-')) return -parseUsd(usd.slice(1))
  const [whole = '', fraction = ''] = usd.split('.')
  return BigInt(whole) * perUsd + BigInt(fraction.padEnd(decimals, '0'))
}

export function formatUsd(amount: bigint): string {
  if (amount < 0n) return `-${formatUsd(-amount)}`
  const fraction = String(amount % perUsd).padStart(decimals, '0')
  return `${amount / perUsd}.${fraction}`.replace(/\.?0*$/, '')
}

export const sum = (amounts: bigint[]) => amounts.reduce((total, amount) => total + amount, 0n)
