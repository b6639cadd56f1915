import { chargeFor, makePaidCall, parseUsd, readTerms, tariffOf } from '../../lib/money/index.ts'

const toolOwners = {
  purpose: 'tool',
  skill: null,
  agent: { id: 'agent_1', name: 'Clerk' },
  principalId: 'per_1',
  teamId: null,
  spaceId: null,
  tag: null,
  model: 'lookup',
  runId: null,
  rootRunId: null,
}

/** Pays for one use of something with a fixed list price, and gives the id of the ledger's row. */
export async function payForUse(deps, tenantId, usd: string, options = {}) {
  const { owners, caps, isCounted = true, use = () => {} } = options
  const terms = await readTerms(deps, tenantId)
  const tariff = tariffOf(terms.pricing, toolOwners.model, { uses: parseUsd(usd) * 1_000_000n })
  const charge = chargeFor(tariff, { uses: 1 })

  const { result } = await makePaidCall(deps, {
    tenantId,
    owners: { ...toolOwners, ...owners },
    quote: { ...charge, supplier: { provider: 'example', model: 'lookup-v1' } },
    terms,
    caps,
    async send({ callId }) {
      await use(callId)
      return { result: callId, charge: isCounted ? charge : undefined }
    },
  })
  return result
}
