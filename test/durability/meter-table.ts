import { expect } from 'vitest'
import { interceptTable } from '../support/intercept-table.ts'

/** Counts requests to the table and the items that they bring, up to each `mark`. */
export function meterTable(deps) {
  const total = { requests: 0, items: 0 }
  const marks = []
  interceptTable(deps, async (_request, send) => {
    const reply = await send()
    const { Item, Items = [], Responses = {} } = reply
    total.requests++
    total.items += Items.length + Object.values(Responses).flat().length + Number(!!Item)
    return reply
  })

  const perMark = (measure: string, from: number, to: number) => {
    const [first, last] = [from, to].map((share) => Math.floor(share * marks.length))
    return (marks[last][measure] - marks[first][measure]) / (last - first)
  }
  return {
    mark: () => marks.push({ ...total }),
    /** Were the work quadratic, a late stretch would take three times as much as an early one. */
    expectSteady(subject: string) {
      for (const measure of ['requests', 'items']) {
        const [early, late] = [perMark(measure, 0.1, 0.4), perMark(measure, 0.6, 0.9)]
        console.log(`${subject}: ${early.toFixed(1)} ${measure} early, ${late.toFixed(1)} late`)
        expect(late).toBeLessThan(1.5 * early)
      }
    },
  }
}
