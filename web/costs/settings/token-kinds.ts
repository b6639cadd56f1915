export const tokenKinds = [
  { kind: 'input', label: 'Input' },
  { kind: 'output', label: 'Output' },
  { kind: 'cacheRead', label: 'Cache read' },
  { kind: 'cacheWrite', label: 'Cache write' },
] as const

/** A price is not rounded: someone will multiply by it. */
export function formatPrice(usd: string): string {
  const [whole = '', fraction = ''] = usd.replace('-', '').split('.')
  const sign = usd.startsWith('-') ? '−' : ''
  return `${sign}$${BigInt(whole).toLocaleString('en-US')}.${fraction.padEnd(2, '0')}`
}
