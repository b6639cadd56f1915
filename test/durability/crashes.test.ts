import { writeFile } from 'node:fs/promises'
import { setTimeout } from 'node:timers/promises'
import { expect, it, onTestFinished, vi } from 'vitest'
import { startHost } from '../../infra/local/start-host.ts'
import { givenHostProcess } from '../support/host-process.ts'
import { clientOf } from '../support/stack-client.ts'
import { audit } from './audit.ts'
import { givenSeed } from './seed.ts'
import { kills } from './sizes.ts'
import { givenWorkload } from './workload.ts'

/** Chance seldom finds the moment between a mail and the stream's checkpoint, so more kills aim at it. */
const livesKilledAtMail = [3, 6, 9].map((tenths) => (kills * tenths) / 10)
const patiently = { timeout: 120_000, interval: 5 }

/** Keeps jobs coming, and attends to them, until the host dies. */
async function attendUntilKilled(host, apiKey, workload) {
  let isAlive = true
  host.exitCode.then(() => {
    isAlive = false
  })
  while (isAlive) {
    if (workload.isNearlyDone()) workload.addJob()
    // A request that the kill cuts off is made again in the next life.
    await workload.attend(host.client(apiKey)).catch(() => {})
    await setTimeout(100)
  }
}

/** Counting new steps, not time, spreads the kills over a job's whole course on any machine. */
async function killAtRandom(host, workload, { afterSteps, afterMs }) {
  const { calls } = workload
  const first = calls.length
  const stepsBegun = () => new Set(calls.map(({ step }) => step)).size
  const target = stepsBegun() + afterSteps
  await vi.waitUntil(() => stepsBegun() >= target, patiently)
  await setTimeout(afterMs)
  await vi.waitUntil(workload.isInProgress, patiently)

  const moment = {
    wasInProgress: workload.isInProgress(),
    cutACall: calls.slice(first).some(({ isAnswered }) => !isAnswered),
  }
  return { ...moment, exitCode: await host.kill('SIGKILL') }
}

it(`finishes every tree, and does nothing twice, through ${kills} kills at random moments`, async () => {
  const draw = givenSeed('Crashes')
  const { model, settings, start } = await givenHostProcess()
  // Each life of the host calls the model with a key of its own.
  const offering = [{ ...model.offering, apiKeyEnv: 'LIFE' }]
  await writeFile(settings.RETINUE_MODELS, JSON.stringify(offering))
  let host = await start({ LIFE: 'life-0' })
  const tenant = await host.givenTenant()
  const { apiKey } = tenant.owner
  const workload = await givenWorkload(tenant.owner, model, draw)

  const moments = []
  for (let life = 0; moments.length < kills; life++) {
    if (life > 0) host = await start({ LIFE: `life-${life}` })
    const when = { afterSteps: draw(`steps ${life}`, 3), afterMs: draw(`delay ${life}`, 200) }
    const attending = attendUntilKilled(host, apiKey, workload)
    if (livesKilledAtMail.includes(life)) {
      await host.printed(/Subject: Top/)
      await host.kill('SIGKILL')
    } else {
      moments.push(await killAtRandom(host, workload, when))
    }
    await attending
    expect(host.output.stderr).not.toContain('"level":"error"')
  }

  // The last life is in this process, so that the audit can read the table.
  const env = { ...settings, LIFE: 'last' }
  const last = await startHost({ env, print() {}, writeLogLine: console.error })
  onTestFinished(last.stop)
  const owner = clientOf(last.url, apiKey)
  await vi.waitUntil(
    async () => {
      await workload.attend(owner)
      return workload.isNearlyDone() && !workload.isInProgress()
    },
    { ...patiently, interval: 100 },
  )

  const found = await audit(last, { ...tenant, owner }, workload)
  const { calls, jobs } = workload
  const cutCalls = moments.filter(({ cutACall }) => cutACall).length
  console.log({ jobs: jobs.length, calls: calls.length, cutCalls, ...found })

  // A process that a signal ends has no exit code.
  expect(moments).toMatchObject(Array(kills).fill({ wasInProgress: true, exitCode: null }))
  expect(jobs.length, 'jobs that the kills were spread over').toBeGreaterThan(1)
  expect(found.estimates, 'calls that a kill cut short').toBeGreaterThan(0)
  const attempts = calls.map(({ step, request }) => `${step} ${request.headers.authorization}`)
  expect(new Set(attempts).size, 'only a kill repeats a call').toBe(calls.length)
}, 900_000)
