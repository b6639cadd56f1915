import { sum } from './amount.ts'

const perCent = 10_000_000n

function floorDivide(value: bigint, divisor: bigint): bigint {
  const quotient = value / divisor
  return quotient * divisor > value ? quotient - 1n : quotient
}

/** Halves go away from zero, so a credit rounds as the charge that it undoes. */
export const toCents = (amount: bigint): bigint =>
  amount < 0n ? -toCents(-amount) : (amount + perCent / 2n) / perCent

/** Always with two decimals, as on an invoice. */
export function formatCents(cents: bigint): string {
  if (cents < 0n) return `-${formatCents(-cents)}`
  return `${cents / 100n}.${String(cents % 100n).padStart(2, '0')}`
}

/**
 * Rounds each `exactOf(part) / divisor` up or down, so that together they make `total`, which must
 * be their exact sum rounded either way. The largest remainders go up; of equal ones, the first.
 */
export function apportion<Part>(
  total: bigint,
  parts: Part[],
  exactOf: (part: Part) => bigint,
  divisor: bigint,
): [Part, bigint][] {
  const floors = parts.map((part) => {
    const floor = floorDivide(exactOf(part), divisor)
    return { part, floor, remainder: exactOf(part) - floor * divisor }
  })
  const left = total - sum(floors.map(({ floor }) => floor))
  const inexact = floors.filter(({ remainder }) => remainder > 0n)
  if (left < 0n || left > inexact.length) throw new Error(`The parts do not make ${total}.`)

  inexact.sort((a, b) => Number(b.remainder - a.remainder))
  const raised = new Set(inexact.slice(0, Number(left)))
  return floors.map((share) => [share.part, share.floor + (raised.has(share) ? 1n : 0n)])
}

export const shareCents = <Part extends { amount: bigint }>(totalCents: bigint, parts: Part[]) =>
  apportion(totalCents, parts, ({ amount }) => amount, perCent)
