/** Doubles with each attempt from 0, with jitter so that callers who collided drift apart. */
export function backoffMs(attempt: number, range: { firstMs: number; mostMs: number }): number {
  const ceilingMs = Math.min(range.mostMs, range.firstMs * 2 ** attempt)
  return ceilingMs * (0.5 + Math.random() / 2)
}
