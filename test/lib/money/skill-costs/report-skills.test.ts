import { expect, it } from 'vitest'
import {
  closeAbandonedCalls,
  countSkillEnd,
  parseUsd,
  readTerms,
  reportSkill,
  reportSkills,
} from '../../../../lib/money/index.ts'
import { ownersOf, runningSkills } from '../../../../lib/runs/owners.ts'
import { givenDatabase } from '../../../support/database.ts'
import { aPin, givenSkillBooks } from '../../../support/skill-books.ts'

const { tables } = await givenDatabase()
const minutes = 60_000
const days = 24 * 60 * minutes
const review = aPin('review')
const on = (day: string) => ({ from: day, to: day })

it('counts a use once with its repairs, and charges failures to the calls that succeeded', async () => {
  const { begin, use, detail } = givenSkillBooks(tables)
  const repaired = begin(review, { principalId: 'key_2' })
  await repaired.pay('0.03', { cacheSavings: parseUsd('0.007') })
  await repaired.pay('0.02', { purpose: 'repair' })
  await repaired.end('succeeded')
  await use(review, '0.01')
  await use(review, '0.02', 'failed')
  await use(review, '0.02', 'cancelled')

  const { skill, users, histogram } = await detail('review')

  expect(skill).toMatchObject({
    ...{ costUsd: '0.1', calls: 4, succeeded: 2, failed: 1, cancelled: 1, failureRate: 1 / 3 },
    ...{ meanUsd: '0.025', medianUsd: '0.02', p95Usd: '0.05', perSuccessUsd: '0.05' },
    ...{ repairUsd: '0.02', repairShare: 0.2, cacheSavingsUsd: '0.007', builtIn: false },
  })
  expect(users).toMatchObject([
    { id: 'key_1', calls: 3, costUsd: '0.05' },
    { id: 'key_2', calls: 1, costUsd: '0.05' },
  ])
  expect(histogram.filter(({ calls }) => calls > 0)).toEqual([
    { fromUsd: '0.01', toUsd: '0.015', calls: 1 },
    { fromUsd: '0.02', toUsd: '0.025', calls: 2 },
    { fromUsd: '0.05', toUsd: '0.055', calls: 1 },
  ])
})

it('counts a refusal as a failure that has no cost per call', async () => {
  const { use, detail } = givenSkillBooks(tables)
  await use(review, '0', 'failed')
  await use(review, '0.04')

  expect((await detail('review')).skill).toMatchObject({
    ...{ calls: 2, refused: 1, failureRate: 0.5 },
    ...{ medianUsd: '0.04', meanUsd: '0.04' },
  })
})

it('keeps a use that was retried by hand as one call, with its last outcome', async () => {
  const { deps, begin, detail } = givenSkillBooks(tables)
  const use = begin(review)
  await use.pay('0.01')
  const failure = await use.end('failed')
  await use.pay('0.02')
  await use.end('succeeded', 1)

  await countSkillEnd(deps, failure)

  expect((await detail('review')).skill).toMatchObject({ calls: 1, failed: 0, medianUsd: '0.03' })
})

it("adds a crashed attempt's estimate to its use when the sweeper books it", async () => {
  const { deps, clock, begin, detail } = givenSkillBooks(tables)
  const use = begin(review)
  const crashed = await use.open(parseUsd('0.5'))
  await use.pay('0.01')
  await use.end('succeeded')

  clock.skip(21 * minutes)
  await closeAbandonedCalls(deps)
  await use.stream(crashed)

  const figures = { calls: 1, costUsd: '0.51', estimatedUsd: '0.5', medianUsd: '0.51' }
  expect((await detail('review')).skill).toMatchObject(figures)
})

it('leaves the money of a use that spans midnight on its days, and counts the call on the first', async () => {
  const { clock, begin, detail } = givenSkillBooks(tables, '2027-03-10T23:58:00Z')
  const use = begin(review)
  await use.pay('0.01')
  clock.skip(3 * minutes)
  await use.pay('0.02')
  await use.end('succeeded')

  expect((await detail('review')).days).toMatchObject([
    { day: '2027-03-10', costUsd: '0.01', calls: 1, medianUsd: '0.03' },
    { day: '2027-03-11', costUsd: '0.02', calls: 0, medianUsd: null },
  ])
})

it('compares a version with the last one that was used, whenever that was, and with the period before', async () => {
  const { clock, use, report } = givenSkillBooks(tables, '2027-02-05T12:00:00Z')
  await use(review, '0.04')
  await use(review, '0.04', 'failed')
  clock.skip(30 * days)
  await use(aPin('review', 3), '0.05')

  const { skills, previous } = await report()

  expect(previous).toEqual({ from: '2027-02-01', to: '2027-02-07' })
  expect(skills[0].previousPeriod).toMatchObject({ calls: 2, costChange: -0.375, meanChange: 0.25 })
  expect(skills[0].versions).toMatchObject([
    {
      version: 3,
      previousVersion: { version: 1, meanUsd: '0.04', meanChange: 0.25, failureRate: 0.5 },
      previousPeriod: { calls: 0, costChange: null },
    },
  ])
})

it("gives two agents' skills of one name one row, and never compares one with the other", async () => {
  const { use, report } = givenSkillBooks(tables)
  const sales = { id: 'agt_2', name: 'Sales' }
  await use(review, '0.01')
  await use(aPin('review', 2, 'skl_other'), '0.03', 'succeeded', { agent: sales })
  await use(aPin('orchestrator.plan', 1, 'skl_orchestrator_plan'), '0.001')

  expect((await report()).skills).toMatchObject([
    {
      ...{ name: 'review', costUsd: '0.04', agents: [{ name: 'Legal' }, sales] },
      versions: [
        { skillId: 'skl_other', version: 2, agents: [sales], previousVersion: null },
        { skillId: review.id, version: 1 },
      ],
    },
    { name: 'orchestrator.plan', builtIn: true },
  ])
})

it('gives the innermost skill the cost, and includes it once in each skill around it', async () => {
  const { deps, tenantId, actor, begin, report } = givenSkillBooks(tables)
  const clearance = {
    actor: { ...actor, primaryTeamId: null },
    terms: await readTerms(deps, tenantId),
  }
  const agent = { id: 'agt_1', name: 'Legal' }
  // A skill calls a delegate, which calls another skill, which calls the first one's next version.
  const chain = [
    [review, '0.01'],
    [undefined, '0.02'],
    [aPin('extract'), '0.04'],
    [aPin('review', 2), '0.08'],
  ]
  let run = { path: [], withinSkills: [], notes: {} }
  for (const [depth, [skill, usd]] of chain.entries()) {
    const id = `run_${depth}`
    run = { ...run, id, path: [...run.path, id] }
    const owners = ownersOf(skill ? 'skill' : 'task', clearance, { agent, skill }, run)
    await begin(owners.skill, owners).pay(usd)
    run.withinSkills = runningSkills(run, skill)
  }

  expect(await report()).toMatchObject({
    totalUsd: '0.15',
    skills: [
      {
        ...{ name: 'review', calls: 2, costUsd: '0.11', inclusiveUsd: '0.15' },
        versions: [
          { version: 2, costUsd: '0.08', inclusiveUsd: '0.08' },
          { version: 1, costUsd: '0.03', inclusiveUsd: '0.15', calls: 1, medianUsd: '0.03' },
        ],
      },
      { name: 'extract', costUsd: '0.04', inclusiveUsd: '0.12' },
    ],
  })
})

it('shows a use that the stream has not reached, and only on its own days', async () => {
  const { use, report } = givenSkillBooks(tables)
  await use(review, '0.01', 'succeeded', { streamed: false })

  expect((await report()).skills).toMatchObject([{ costUsd: '0.01', succeeded: 1 }])
  expect(await report(on('2027-03-09'))).toMatchObject({ totalUsd: '0', skills: [] })
})

it('shows nothing to another tenant, or to a builder', async () => {
  const { deps, actor, use } = givenSkillBooks(tables)
  const other = givenSkillBooks(tables)
  await use(review, '0.01')
  const builder = { ...actor, role: 'builder' }

  expect((await other.report()).skills).toEqual([])
  await expect(other.detail('review')).rejects.toMatchObject({ code: 'not_found' })
  await expect(reportSkills(deps, builder, {})).rejects.toMatchObject({ code: 'forbidden' })
  await expect(reportSkill(deps, builder, 'review', {})).rejects.toMatchObject({
    code: 'forbidden',
  })
})
