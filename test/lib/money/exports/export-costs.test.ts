import { randomUUID } from 'node:crypto'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { newId } from '../../../../lib/kernel/index.ts'
import { focusChargesOf } from '../../../../lib/money/exports/focus-charges.ts'
import { bytesPerCall } from '../../../../lib/money/exports/plan-export.ts'
import {
  BillingQuery,
  chargeFor,
  closeCall,
  ExportQuery,
  exportBilling,
  exportCosts,
  parseUsd,
  reportCosts,
  saveTag,
  setTimeZone,
  sum,
  tariffOf,
} from '../../../../lib/money/index.ts'
import { deleteTeam } from '../../../../lib/tenants/index.ts'
import { aSkillNamed, givenBooks, readCsv, textOfFile } from '../../../support/books.ts'
import { givenDatabase } from '../../../support/database.ts'
import { describeWithValidator } from '../../../support/focus-validator.ts'
import { interceptTable } from '../../../support/intercept-table.ts'
import { aPopulation, ledgerRows } from '../../../support/ledger-rows.ts'
import { directoryItems, markedItems, putItems } from '../../../support/seed-ledger.ts'

const { tables } = await givenDatabase()

const usd = (rates) => Object.fromEntries(Object.entries(rates).map(([k, v]) => [k, parseUsd(v)]))
const listRates = usd({ input: '3', output: '15', cacheRead: '0.3', cacheWrite: '3.75' })
const asListed = { markupBasisPoints: 0, deals: [] }
const negotiated = {
  markupBasisPoints: 1250,
  deals: [{ itemId: 'main', discountBasisPoints: 1733, rates: {} }],
}
const tokens = { input: 100, output: 50, cacheRead: 1000, cacheWrite: 200 }
const chargeAt = (pricing, used = tokens, rates = listRates) =>
  chargeFor(tariffOf(pricing, 'main', rates), used)

const fileOf = ({ deps, actor }, query = {}, room?) =>
  exportCosts(deps, actor, ExportQuery.parse(query), room)
const textOf = async (books, query?) => textOfFile(await fileOf(books, query))
const linesOf = async (books, query?) => readCsv(await textOf(books, query))
const sumOf = (lines, column: string) => sum(lines.map((line) => parseUsd(line[column])))

/** One row of every kind that the ledger has, over two months in Berlin. */
async function givenEveryKind() {
  const books = await givenBooks(tables, '2027-02-10T12:00:00Z', '=Müller, "Söhne"')
  const { deps, actor, book, correct, goTo } = books
  await setTimeZone(deps, actor, { timeZone: 'Europe/Berlin' })
  const [team, other] = [await books.team('=HYPERLINK("x")'), await books.team('007')]
  const tag = await saveTag(deps, actor, { name: 'CC "7", Köln' }, [])
  const owned = { skill: aSkillNamed('ticket.triage', 3), teamId: team.id, tag: tag.id }

  const february = await book({ ...chargeAt(asListed), cacheSavings: 2_550_000n }, owned)
  goTo('2027-02-28T23:30:00Z')
  const march = await book(chargeAt(negotiated), { teamId: other.id })
  goTo('2027-03-05T09:00:00Z')
  const estimate = await book({ amount: parseUsd('0.25'), estimated: true }, { purpose: 'title' })
  const { amount, quantities, prices } = chargeAt(asListed)
  await book({ amount, quantities, prices })
  await book(chargeAt(asListed, { calls: 2 }, usd({ calls: '5000' })), { model: 'web.search' })
  await book(chargeAt(asListed, { input: 9 }, usd({ input: '0' })), { model: 'free' })
  await book({ amount: 0n })
  await correct(february, { costUsd: '0.001' })
  await correct(march, { teamId: team.id })
  await correct(estimate, { costUsd: '0.3' })
  await books.open(parseUsd('9'))
  await deleteTeam(deps, actor, other.id)
  return { ...books, team, february, march }
}

const books = await givenEveryKind()
const both = { from: '2027-02-01', to: '2027-03-31' }
const totalOf = async (query) =>
  parseUsd((await reportCosts(books.deps, books.actor, { groupBy: 'day', ...query })).totalUsd)

describe('as CSV', () => {
  it('gives each row its names, counts and prices, oldest first', async () => {
    const lines = await linesOf(books, both)

    expect(lines).toHaveLength(12)
    expect(lines.map(({ time }) => time)).toEqual(lines.map(({ time }) => time).toSorted())
    expect(lines[0]).toMatchObject({
      ...{ day: '2027-02-10', cost_usd: '0.0021', list_cost_usd: '0.0021' },
      ...{ skill: 'ticket.triage', skill_version: '3', agent: 'Chat Agent', purpose: 'chat' },
      ...{ team: '\'=HYPERLINK("x")', team_id: books.team.id, tag: 'CC "7", Köln' },
      ...{ input_tokens: '100', cache_read_tokens: '1000', cache_write_usd_per_million: '3.75' },
      ...{ cache_savings_usd: '0.00255', estimated: 'false', correction: 'false' },
    })
    expect(lines[1]).toMatchObject({ day: '2027-03-01', team: "'007", skill: '', tag: '' })
    expect(lines[1].time).toMatch(/^2027-02-28T23:30/)
    expect(lines[2]).toMatchObject({ estimated: 'true', input_tokens: '' })
    expect(lines[4].other_use).toBe('calls: 2 at 5000 USD per million')
    expect(lines[7]).toMatchObject({
      ...{ cost_usd: '-0.0011', correction: 'true', correction_reason: 'As agreed' },
      ...{ corrects_day: '2027-02-10', corrects_call_id: books.february.callId },
    })
  })

  it("never shows what the tenant's calls cost the operator", async () => {
    for (const format of ['csv', 'focus']) {
      expect(await textOf(books, { format })).not.toContain(books.march.providerAmount.toString())
    }
    expect(await textOf(books)).toContain(books.march.amount.toString())
  })

  it("covers this month by default, and is named for the tenant's days", async () => {
    const file = await fileOf(books)

    expect(file.name).toBe(`${books.tenant.slug}-costs-2027-03-01-to-2027-03-05.csv`)
    expect(readCsv(await textOfFile(file))).toHaveLength(11)
  })

  it('gives decimal commas between semicolons', async () => {
    const [line] = readCsv(await textOf(books, { ...both, decimal: 'comma' }), ';')

    expect(line).toMatchObject({ cost_usd: '0,0021', skill: 'ticket.triage' })
  })

  it('combines filters that no report can', async () => {
    const lines = await linesOf(books, { ...both, skill: 'ticket.triage', user: 'key_1' })

    expect(lines.map(({ cost_usd }) => cost_usd)).toEqual(['0.0021', '-0.0011'])
  })
})

describe.each([
  ['csv', 'cost_usd'],
  ['focus', 'BilledCost'],
])('format=%s', (format, column) => {
  it("sums to the report's total exactly, also when filtered", async () => {
    const filters = [{}, { skill: '(none)' }, { team: books.team.id }, { model: 'web.search' }]
    for (const query of [{}, ...filters.map((filter) => ({ ...both, ...filter }))]) {
      const total = await totalOf(query)

      expect(total).toBeGreaterThan(0n)
      expect(sumOf(await linesOf(books, { format, ...query }), column)).toBe(total)
    }
  })

  it('gives another tenant only a header, and a member nothing', async () => {
    const other = await givenBooks(tables, '2027-03-05T09:00:00Z')
    const member = { ...books, actor: { ...books.actor, role: 'member' } }

    expect((await textOf(other, { format })).split('\r\n')).toEqual([
      expect.stringContaining(column),
      '',
    ])
    await expect(fileOf(member, { format })).rejects.toMatchObject({ code: 'forbidden' })
  })

  it('refuses at once what a reply cannot hold, and names the ways out', async () => {
    const bytes = 5 * bytesPerCall[format].plain
    const plain = { bytes, isCompressed: false }

    await expect(fileOf(books, { format, ...both }, plain)).rejects.toMatchObject({
      code: 'too_large',
      message: expect.stringMatching(/6 calls.*about 5.*fewer days.*gzip/),
    })
    await fileOf(books, { format, ...both, model: 'free' }, plain)
    await fileOf(books, { format, ...both }, { bytes, isCompressed: true })
  })
})

describe('of many rows', async () => {
  const many = await givenBooks(tables, '2027-05-01T00:00:00Z')
  many.goTo('2027-05-03T00:00:00Z')
  const population = aPopulation({ people: 300 })
  const days = { from: '2027-05-01', to: '2027-05-02' }
  // Random ids, as they compress far worse than the generator's.
  const rows = [...ledgerRows(many.tenant.id, { days, count: 520, population })].map((row) => {
    const [runId, rootRunId] = [newId('run', Date.now()), newId('run', Date.now())]
    const callId = row.callId.slice(0, 14) + randomUUID().replaceAll('-', '').slice(-17)
    return { ...row, callId, owners: { ...row.owners, runId, rootRunId } }
  })
  await putItems(tables.table, [
    ...directoryItems(many.tenant.id, population),
    ...markedItems(rows),
  ])

  it.each(['csv', 'focus'])('takes no more room as %s than was planned for', async (format) => {
    const text = await textOf(many, { format })

    expect(text.length).toBeGreaterThan(rows.length * 300)
    expect(Buffer.byteLength(text) / rows.length).toBeLessThan(bytesPerCall[format].plain)
    expect(gzipSync(text).length / rows.length).toBeLessThan(bytesPerCall[format].compressed)
  })

  it('reads nothing ahead of its reader, and fails where the table does', async () => {
    const { chunks } = await fileOf(many)
    interceptTable(tables, () => Promise.reject(new Error('The table has gone.')))

    expect((await chunks.next()).value).toContain('cost_usd')
    await expect(chunks.next()).rejects.toThrow('The table has gone.')
  })

  it('refuses days with more calls than it has time to read, whatever the filter', async () => {
    const busy = await givenBooks(tables, '2027-05-01T00:00:00Z')
    await busy.spend('1')
    interceptTable(tables, async (_, send) => {
      const reply = await send()
      for (const item of reply.Items ?? []) if (item.calls === 1) item.calls = 750_001
      return reply
    })

    const room = { bytes: Infinity, isCompressed: true }

    await fileOf(busy)
    await expect(fileOf(busy, { skill: 'rare' }, room)).rejects.toMatchObject({
      code: 'too_large',
      message: expect.stringContaining('750,001 calls'),
    })
  })
})

describe('as FOCUS', () => {
  const query = { format: 'focus', ...both }
  const exactly = (decimal: string) => {
    const [whole, fraction] = decimal.split('.')
    return BigInt(whole + fraction.padEnd(15, '0'))
  }

  it('gives each kind of token a charge, with the skill beside it', async () => {
    const lines = await linesOf(books, query)
    const ofCall = lines.filter(({ x_CallId }) => x_CallId === books.february.callId)

    expect(ofCall.map((line) => [line.SkuMeter, line.ConsumedQuantity, line.BilledCost])).toEqual([
      ['Cache read tokens', '1000.0', '0.0003'],
      ['Cache write tokens', '200.0', '0.00075'],
      ['Input tokens', '100.0', '0.0003'],
      ['Output tokens', '50.0', '0.00075'],
    ])
    expect(ofCall[2]).toMatchObject({
      ...{ PricingQuantity: '0.0001', PricingUnit: '1000000 Tokens', ListUnitPrice: '3.0' },
      ...{ BillingPeriodStart: '2027-01-31T23:00:00Z', BillingPeriodEnd: '2027-02-28T23:00:00Z' },
      ...{ x_Skill: 'ticket.triage', Tags: '{"CostCentre":"CC \\"7\\", Köln"}' },
    })
  })

  it('makes each cost exactly its unit price times its quantity', async () => {
    const lines = await linesOf(books, query)

    for (const line of lines) {
      for (const kind of ['List', 'Contracted']) {
        const product = exactly(line[`${kind}UnitPrice`]) * exactly(line.PricingQuantity)
        expect(product).toBe(exactly(line[`${kind}Cost`]) * 10n ** 15n)
      }
    }
    expect(lines.filter(({ x_CallId }) => x_CallId === books.march.callId)[2]).toMatchObject({
      ListUnitPrice: '3.0',
      ContractedUnitPrice: '2.7901125',
    })
  })

  it('classes as a correction only what corrects an earlier month', async () => {
    const lines = await linesOf(books, query)

    expect(lines.filter((line) => line.x_CorrectedCallId)).toHaveLength(5)
    expect(lines.filter((line) => line.ChargeClass)).toMatchObject([
      { ChargeClass: 'Correction', BilledCost: '-0.0011', PricingQuantity: '-1.0' },
    ])
  })

  it("shares any row's amount exactly among its charges", () => {
    const byKind = (each) => fc.record({ input: each, output: each, cacheRead: each })
    const sumsUp = fc.property(
      byKind(fc.nat(2e6)),
      byKind(fc.bigInt(0n, 10n ** 11n)),
      (used, rates) => {
        const row = chargeAt(negotiated, used, rates)
        const charges = focusChargesOf(row)

        expect(sum(charges.map(({ billed }) => billed))).toBe(row.amount)
        expect(charges).toHaveLength(Object.values(used).filter(Boolean).length || 1)
      },
    )
    fc.assert(sumsUp, { seed: 1 })
  })

  describeWithValidator('focus-validator', (validate) => {
    it('passes every rule but the unused half of one either-or', async () => {
      const { passed, failed } = await validate(await textOf(books, query))

      // 003 is "004 or 005": that InvoiceId is null on every line, or on none. Each half is also
      // reported by itself, so every file that has a line fails one of them.
      expect(failed).toEqual(['InvoiceId-C-005-C'])
      expect(passed).toEqual(expect.arrayContaining(['InvoiceId-C-003-C', 'InvoiceId-C-004-C']))
      expect(passed.length).toBeGreaterThan(200)
    }, 120_000)

    it('fails a file with one charge of a class that FOCUS does not have', async () => {
      const broken = (await textOf(books, query)).replace(',Usage,Correction,', ',Usage,Refund,')

      const { failed } = await validate(broken, ['--filter-rules', 'ChargeClass'])

      expect(failed).toContain('ChargeClass-C-000-M')
    }, 120_000)
  })
})

describe("the operator's billing", () => {
  async function billingOf(month?: string, actor = { kind: 'operator' }) {
    const file = await exportBilling(books.deps, actor, BillingQuery.parse({ month }))
    return readCsv(await textOfFile(file))
  }
  const ours = (lines) => lines.filter(({ tenant_id }) => tenant_id === books.tenant.id)

  it('has a line for each tenant and model, with cents that sum to the rounded total', async () => {
    const other = await givenBooks(tables, '2027-03-02T00:00:00Z')
    await other.book(chargeAt(negotiated))
    for (const model of ['a', 'b']) await other.spend('0.004', { model })

    const lines = await billingOf('2027-03')

    expect(lines.filter(({ tenant_id }) => tenant_id === other.tenant.id)).toMatchObject([
      { model: 'a', billed_usd: '0.004', billed_cents: '1', billed_rounded_usd: '0.01' },
      { model: 'b', billed_usd: '0.004', billed_cents: '0' },
      {
        ...{ model: 'main', calls: '1', input_tokens: '100', cache_read_tokens: '1000' },
        ...{ list_usd: '0.0021', provider_usd: '0.00173607', billed_usd: '0.001953079' },
        settled: 'false',
      },
    ])
    expect(sumOf(ours(lines), 'billed_usd')).toBe(await totalOf({}))
  })

  it("is of the last month by default, in each tenant's zone", async () => {
    expect(ours(await billingOf())).toMatchObject([
      { month: '2027-02', tenant: '\'=Müller, "Söhne"', calls: '1', settled: 'true' },
    ])
  })

  it('does not call a month settled while a call is open, or not yet rolled up', async () => {
    const { deps, tenant, spend, open } = await givenBooks(tables, '2027-01-20T00:00:00Z')
    await spend('1')
    const call = await open(parseUsd('2'))
    const line = async () => (await billingOf('2027-01')).find((l) => l.tenant_id === tenant.id)

    expect(await line()).toMatchObject({ billed_usd: '1', settled: 'false' })
    await closeCall(deps, call, { amount: call.held, estimated: false })
    expect(await line()).toMatchObject({ billed_usd: '1', settled: 'false' })
  })

  it("is not for a tenant's owner", async () => {
    await expect(billingOf('2027-03', books.actor)).rejects.toMatchObject({ code: 'forbidden' })
  })
})
