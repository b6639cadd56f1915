import { expect, it } from 'vitest'
import { asOwner } from '../../../../infra/local/first-tenant/as-owner.ts'
import { openFirstTenant } from '../../../../infra/local/first-tenant/open-first-tenant.ts'
import { editAgent, listDrafts } from '../../../../lib/agents/index.ts'
import { connectTables } from '../../../../lib/aws/index.ts'
import { inspectLink } from '../../../../lib/tenants/index.ts'
import { givenDatabase } from '../../../support/database.ts'
import { shippedSlugs } from '../../../support/shipped.ts'
import { givenStack } from '../../../support/stack.ts'

const slug = 'getting-started'
const stack = await givenStack()
const emptyDatabase = await givenDatabase()

async function readAgents(deps) {
  let agents: object[]
  await asOwner(deps, slug, async (owner) => {
    agents = (await listDrafts(deps, owner, {})).items
  })
  return agents
}

/** Each agent that is deployed as it stands, with the slugs of its deferred delegates. */
async function readDelegation(deps) {
  const agents = await readAgents(deps)
  const slugOf = ({ agentId }) => agents.find(({ id }) => id === agentId).slug
  return agents
    .filter((agent) => !agent.hasUndeployedChanges)
    .map(({ slug, delegates }) => [slug, ...delegates.filter(isDeferred).map(slugOf)].join(' '))
    .sort()
}

const isDeferred = ({ mode }) => mode === 'deferred'
const delegation = [
  'chat coordinator',
  'coordinator summarisation writer',
  'writer',
  ...shippedSlugs,
].sort()

it('comes with a coordinator that the Chat Agent can hand tasks to', async () => {
  expect(await readDelegation(stack.deps)).toEqual(delegation)
  expect(await readAgents(stack.deps)).toContainEqual(
    expect.objectContaining({ slug: 'coordinator', tabs: ['today', 'board'] }),
  )
  expect(stack.mails).toEqual([])
})

it("gives a fresh link at each start, and leaves the owner's changes alone", async () => {
  const { deps } = stack
  const chatAgent = (await readAgents(deps)).find((agent) => agent.slug === 'chat')
  await asOwner(deps, slug, (owner) => editAgent(deps, owner, chatAgent.id, { starters: [] }))
  const before = await readAgents(deps)

  const { signInUrl } = await openFirstTenant(deps, { isSoleHost: true })

  expect(signInUrl).not.toBe(stack.firstTenant.signInUrl)
  expect(await inspectLink(deps, new URL(signInUrl).hash.slice(1))).toMatchObject({
    email: 'owner@example.com',
  })
  expect(await readAgents(deps)).toEqual(before)
})

it('ends up whole, with nothing twice, however often setting up is cut short', async () => {
  const tables = connectTables(emptyDatabase.tableName, emptyDatabase.config)
  const deps = { ...stack.deps, ...tables }
  let writesLeft = 0
  tables.table.getDocumentClient().middlewareStack.add(
    (next, { commandName }) =>
      (request) => {
        if (commandName === 'TransactWriteItemsCommand' && writesLeft-- <= 0) throw new Error('Cut')
        return next(request)
      },
    { step: 'initialize' },
  )

  // Signing in takes two writes, so three get one step further. The last two steps go together.
  let attempts = 0
  let opened: object
  while (!opened && attempts++ < 20) {
    writesLeft = attempts > 6 ? 4 : 3
    opened = await openFirstTenant(deps, { isSoleHost: true }).catch(() => undefined)
  }
  writesLeft = Number.POSITIVE_INFINITY

  expect(attempts).toBeGreaterThan(6)
  expect(await readDelegation(deps)).toEqual(delegation)
  expect(await readAgents(deps)).toHaveLength(delegation.length)
})
