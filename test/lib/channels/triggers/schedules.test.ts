import { describe, expect, it, onTestFinished } from 'vitest'
import { givenClock } from '../../../support/clock.ts'
import { givenFlow, inTurn, reading } from '../../../support/flows.ts'
import { interceptTable } from '../../../support/intercept-table.ts'
import { ended, givenAgent, ok } from '../../../support/journeys.ts'
import { problem } from '../../../support/people.ts'
import { givenStack } from '../../../support/stack.ts'
import { givenTrigger, hourly, onSchedule } from '../../../support/triggers.ts'

const clock = givenClock()
const stack = await givenStack({ clock })
const hourMs = 60 * 60_000

const skipTo = (timestamp: string) => clock.skip(Date.parse(timestamp) - clock.now())

/** Its runs wait for an approval, and so last until the test cancels them. */
const givenSlowFlow = (owner) =>
  givenFlow(owner, inTurn({ id: 'hold', type: 'approval', ...reading('work', 'task') }))

async function givenSchedule({ source = hourly, slow = false, inputs = [], ...fields } = {}) {
  // Just past the hour, so that no time falls due unless the test skips to it.
  clock.skip(hourMs - (clock.now() % hourMs))
  const { owner } = await stack.givenTenant()
  const agent = await (slow ? givenSlowFlow(owner) : givenAgent(owner, 'Reporter', { inputs }))
  const trigger = await givenTrigger(owner, agent, source, fields)
  onTestFinished(() => owner.delete(trigger.path))
  return { owner, agent, trigger }
}

const outcomesOf = async (trigger) => (await trigger.history()).map(({ outcome }) => outcome)

it('starts its task at its time and not before, and links the history to the run', async () => {
  const inputs = [{ name: 'region', type: 'string', required: true }]
  const { owner, trigger } = await givenSchedule({ inputs, input: { region: 'North' } })
  await stack.sweep()
  expect(await trigger.history()).toEqual([])

  skipTo(trigger.nextRunAt)
  await stack.sweep()

  const [firing] = await trigger.history()
  const run = await ended(owner, firing.run.id)
  expect(run.output).toBe('You said: Go.\n\nregion: North')
  expect(await trigger.read()).toMatchObject({
    nextRunAt: trigger.nextRuns[1],
    lastFiring: {
      by: 'schedule',
      scheduledFor: trigger.nextRunAt,
      outcome: 'started',
      run: { status: 'succeeded', costUsd: run.costUsd, isOwn: true },
    },
  })
})

it('holds each run to its cap', async () => {
  const { owner, trigger } = await givenSchedule({ maxCostUsd: '0.000001' })

  await ended(owner, (await trigger.runNow()).run.id)

  expect(await trigger.history()).toMatchObject([
    { run: { status: 'failed', errorCode: 'budget_exceeded' } },
  ])
})

it('fires once after a week of downtime, also when sweeps overlap', async () => {
  const { trigger } = await givenSchedule()
  clock.skip(7 * 24 * hourMs)

  await Promise.all([stack.sweep(), stack.sweep(), stack.sweep()])
  await stack.sweep()

  expect(await trigger.history()).toMatchObject([{ scheduledFor: trigger.nextRunAt }])
  expect(Date.parse((await trigger.read()).nextRunAt)).toBeGreaterThan(clock.now())
})

it('keeps a firing that the host failed to write, for the next sweep', async () => {
  const { trigger } = await givenSchedule()
  skipTo(trigger.nextRunAt)
  const restore = interceptTable(stack.deps, ({ command, input }, send) => {
    const isFiring =
      command === 'TransactWriteCommand' && JSON.stringify(input).includes(trigger.id)
    return isFiring ? Promise.reject(new Error('The table is away.')) : send()
  })

  await stack.sweep()
  restore()
  expect(await outcomesOf(trigger)).toEqual([])
  await stack.sweep()

  expect(await outcomesOf(trigger)).toEqual(['started'])
})

describe('never overlapping', () => {
  it('skips its times and Run now while a run goes on, and fires again after it', async () => {
    const { owner, trigger } = await givenSchedule({ slow: true })
    const { run } = await trigger.runNow()
    await expect.poll(trigger.history).toMatchObject([{ run: { heldUpBy: 'person' } }])

    skipTo(trigger.nextRuns[0])
    await stack.sweep()
    expect(await trigger.runNow()).toMatchObject({ cause: { code: 'run_overlap' }, run: null })
    await ok(owner.post(`/api/runs/${run.id}/cancel`))
    await ended(owner, run.id)
    skipTo(trigger.nextRuns[1])
    await stack.sweep()

    expect(await outcomesOf(trigger)).toEqual(['started', 'skipped', 'skipped', 'started'])
  })

  it('starts one run when presses and sweeps race', async () => {
    const { trigger } = await givenSchedule({ slow: true })
    skipTo(trigger.nextRunAt)

    const presses = Array.from({ length: 6 }, () => trigger.runNow())
    await Promise.all([stack.sweep(), ...presses, stack.sweep()])
    await stack.sweep()

    expect((await outcomesOf(trigger)).sort()).toEqual([...Array(6).fill('skipped'), 'started'])
  })
})

it('fires once for a repeated Run now, and keeps its next time', async () => {
  const { owner, trigger } = await givenSchedule()
  const press = () => trigger.runNow({}, { 'Idempotency-Key': 'press-1' })

  const first = await press()
  await ended(owner, first.run.id)

  expect((await press()).id).toBe(first.id)
  expect(await outcomesOf(trigger)).toEqual(['started'])
  expect((await trigger.read()).nextRunAt).toBe(trigger.nextRunAt)
})

it('does not fire while paused, nor make up for it', async () => {
  const { owner, trigger } = await givenSchedule()

  const paused = await ok(owner.post(`${trigger.path}/pause`))
  skipTo(trigger.nextRuns[2])
  await stack.sweep()
  const resumed = await ok(owner.post(`${trigger.path}/resume`))
  await stack.sweep()

  expect(paused).toMatchObject({ status: 'paused', nextRunAt: null, nextRuns: [] })
  expect(resumed).toMatchObject({ status: 'active', nextRunAt: trigger.nextRuns[3] })
  expect(await trigger.history()).toEqual([])
})

it('keeps a due firing through a rename, and follows a new schedule', async () => {
  const { owner, trigger } = await givenSchedule()
  skipTo(trigger.nextRunAt)

  await ok(owner.patch(trigger.path, { name: 'Digest', source: hourly }))
  await stack.sweep()
  const source = onSchedule({ repeat: 'monthly', day: 1, time: '06:07' })
  const edited = await ok(owner.patch(trigger.path, { source, revision: 2 }))

  expect(await outcomesOf(trigger)).toEqual(['started'])
  expect(edited).toMatchObject({ name: 'Digest', text: 'Go.' })
  expect(edited.nextRunAt).toMatch(/-01T06:07/)
})

it('finishes after its single run, and refuses a time that has passed', async () => {
  const date = new Date(clock.now() + 48 * hourMs).toISOString().slice(0, 10)
  const source = onSchedule({ repeat: 'once', date, time: '10:00' })
  const { owner, agent, trigger } = await givenSchedule({ source })

  skipTo(`${date}T10:00Z`)
  await stack.sweep()

  expect(await trigger.read()).toMatchObject({ status: 'finished', lastFiring: { by: 'schedule' } })
  await expect(givenTrigger(owner, agent, source)).rejects.toThrow('This time has passed')
})

it('previews the times that a saved schedule would have', async () => {
  const source = onSchedule({ repeat: 'daily', time: '09:20', timeZone: 'Asia/Kolkata' })
  const { owner, trigger } = await givenSchedule({ source })

  const { times } = await ok(owner.post('/api/triggers/preview', { schedule: source.schedule }))

  expect(times).toEqual(trigger.nextRuns)
  expect(times.map((time) => time.slice(11, 16))).toEqual(Array(5).fill('03:50'))
})

it.each([
  ['timeZone', { repeat: 'daily', time: '09:00', timeZone: 'Mars/Olympus' }],
  ['timeZone', { repeat: 'daily', time: '09:00', timeZone: '+02:00' }],
  ['time', { repeat: 'daily', time: '24:00' }],
  ['every', { repeat: 'minutes', every: 0 }],
  ['weekdays', { repeat: 'weekly', weekdays: [], time: '09:00' }],
  ['day', { repeat: 'monthly', day: 32, time: '09:00' }],
  ['date', { repeat: 'once', date: '2031-02-29', time: '09:00' }],
  ['date', { repeat: 'once', date: '9999-12-31', time: '23:59', timeZone: 'America/Adak' }],
])('names a wrong %s in %j', async (field, wrong) => {
  const { owner } = await stack.givenTenant()

  const reply = await owner.post('/api/triggers/preview', { schedule: onSchedule(wrong).schedule })

  expect(reply).toMatchObject(problem(400, 'invalid_input'))
  expect(reply.body.errors).toMatchObject([{ field: `schedule.${field}` }])
})
