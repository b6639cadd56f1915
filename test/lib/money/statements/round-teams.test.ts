import fc from 'fast-check'
import { expect, it } from 'vitest'
import { parseUsd, sum } from '../../../../lib/money/index.ts'
import { roundTeams } from '../../../../lib/money/statements/round-teams.ts'

const cent = parseUsd('0.01')
const lineOf = (amount: bigint) => ({ kind: 'skill', name: 'a', amount, calls: 1 })

/** Each way of dividing a team's cells: one by one, in two, and all together. */
function teamOf(amounts: bigint[]) {
  const halves = [amounts.slice(0, 3), amounts.slice(3)].map(sum)
  const [work, tags, models] = [amounts, halves, [sum(amounts)]].map((each) => each.map(lineOf))
  return { teamId: null, name: 'Team', estimated: 0n, work, tags, models }
}

const rounded = (...teams: string[][]) => roundTeams(teams.map((usd) => teamOf(usd.map(parseUsd))))
const amountsOf = (parts) => parts.map(({ amountUsd }) => amountUsd)

it('gives the odd cent to the largest remainder, and between equals to the first', () => {
  expect(amountsOf(rounded(['0.333'], ['0.334'], ['0.333']).teams)).toEqual([
    '0.33',
    '0.34',
    '0.33',
  ])
  expect(amountsOf(rounded(['0.005'], ['0.005']).teams)).toEqual(['0.01', '0.00'])
})

it('makes four dollars of a thousand lines that are each under half a cent', () => {
  const { amountUsd, teams } = rounded(Array(1000).fill('0.004'))

  expect(amountUsd).toBe('4.00')
  expect(amountsOf(teams[0].work).filter((amount) => amount === '0.01')).toHaveLength(400)
})

it.each([
  ['0.005', '0.01'],
  ['-0.005', '-0.01'],
  ['-0.004999999', '0.00'],
  ['123456789012.345', '123456789012.35'],
])('rounds a total of %s to %s', (exact, cents) => {
  expect(rounded([exact]).amountUsd).toBe(cents)
})

it('makes lines sum to their team and teams to the rounded total, each within a cent', () => {
  const amount = fc.oneof(
    fc.bigInt(-3n * cent, 3n * cent),
    fc.bigInt(-(10n ** 18n), 10n ** 18n),
    fc.bigInt(-9n, 9n).map((halves) => (halves * cent) / 2n),
  )
  const distance = (a: bigint, b: bigint) => (a > b ? a - b : b - a)
  const errorOf = (part) => distance(parseUsd(part.amountUsd), parseUsd(part.exactUsd))

  function expectShared(whole, parts) {
    expect(sum(amountsOf(parts).map(parseUsd))).toBe(parseUsd(whole.amountUsd))
    expect(parts.filter((part) => errorOf(part) >= cent)).toEqual([])
    expect(amountsOf(parts).filter((usd) => !/^-?\d+\.\d\d$/.test(usd))).toEqual([])

    // Nothing went down from a larger remainder than that of something that went up.
    const changes = parts.map((part) => parseUsd(part.amountUsd) - parseUsd(part.exactUsd))
    for (const up of changes.filter((change) => change > 0n)) {
      expect(changes.filter((down) => -down > cent - up)).toEqual([])
    }
  }

  const sumsUp = fc.property(fc.array(fc.array(amount)), (cells) => {
    const statement = roundTeams(cells.map(teamOf))

    expect(parseUsd(statement.exactUsd)).toBe(sum(cells.flat()))
    expect(errorOf(statement)).toBeLessThanOrEqual(cent / 2n)
    expectShared(statement, statement.teams)
    for (const team of statement.teams) {
      for (const lines of [team.work, team.tags, team.models]) expectShared(team, lines)
    }
  })
  fc.assert(sumsUp, { seed: 1, numRuns: 150 })
})
