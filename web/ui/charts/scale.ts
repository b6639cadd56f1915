const wantedSteps = 4

/** Round marks that take in zero and all the values, and where a value lies, in percent from the top. */
export function scaleFor(values: number[]) {
  const least = Math.min(0, ...values)
  const most = Math.max(0, ...values) || (least < 0 ? 0 : 1)
  const roughStep = (most - least) / wantedSteps
  const power = 10 ** Math.floor(Math.log10(roughStep))
  const step = power * ([1, 2, 2.5, 5].find((times) => times * power >= roughStep) ?? 10)

  const [first, last] = [Math.floor(least / step), Math.ceil(most / step)]
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step),
    y: (value: number) => (100 * (last - value / step)) / (last - first),
  }
}
export type Scale = ReturnType<typeof scaleFor>
