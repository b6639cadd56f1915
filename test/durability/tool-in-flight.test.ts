import { expect, it } from 'vitest'
import { givenHostProcess } from '../support/host-process.ts'
import { ended, givenAgent, ok } from '../support/journeys.ts'
import { startRun } from '../support/runs.ts'
import { calling, decisionsOf, givenRule, refund, registerApi } from '../support/tool-calls.ts'
import { givenWebServer } from '../support/web-server.ts'

it('reports a call that a kill cut off as unknown, and never sends it again', async () => {
  const { model, start } = await givenHostProcess()
  const unguarded = { deps: { network: { allowHosts: [] } } }
  // It takes the first refund, and never answers.
  const server = await givenWebServer(unguarded, ({ body }) =>
    JSON.parse(body).amount === 1 ? undefined : 'Refunded.',
  )
  const settings = { RETINUE_ALLOW_HOSTS: server.host }
  const first = await start(settings)
  const tenant = await first.givenTenant()
  const entry = await registerApi(tenant.owner, server.url)
  await ok(
    tenant.owner.patch(`/api/registry/${entry.id}/operations/shop__refund`, { priceUsd: '1' }),
  )
  await givenRule(tenant.owner, 'allow', 'shop__refund')
  const clerk = await givenAgent(tenant.owner, 'Clerk', { tools: ['shop__refund'] })
  model.script(calling(refund(1), refund(2)))
  const runId = await startRun(tenant.owner, clerk)
  await expect.poll(() => server.requests.length).toBe(1)

  await first.kill('SIGKILL')
  const owner = (await start(settings)).client(tenant.owner.apiKey)

  expect((await ended(owner, runId)).output).toMatch(/outcome is unknown.* \| .*Refunded\./s)
  expect(server.requests.map(({ body }) => JSON.parse(body).amount)).toEqual([1, 2])
  expect(await decisionsOf(owner)).toHaveLength(2)
  const { spentUsd, heldUsd } = await ok(owner.get('/api/budgets/tenant'))
  expect([Math.floor(Number(spentUsd)), heldUsd]).toEqual([2, '0'])
})
