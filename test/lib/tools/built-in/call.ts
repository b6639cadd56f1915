import { expect } from 'vitest'
import { limits } from '../../../../lib/kernel/index.ts'
import { findActor } from '../../../../lib/tenants/index.ts'
import { builtInTools } from '../../../../lib/tools/index.ts'
import { ok } from '../../../support/journeys.ts'

/** A new tenant, with `call` to run a built-in tool for its owner without a model in between. */
export async function givenCaller(stack) {
  const tenant = await stack.givenTenant()
  const { id } = await ok(tenant.owner.get('/api/me'))
  const actor = await findActor(stack.deps, tenant.id, id)
  const concealed: string[] = []

  async function call(name: string, args: object, context = {}) {
    const [tool] = await builtInTools(stack.deps, tenant.id, [name])
    const usual = {
      actor,
      agent: { id: 'agt_clerk', name: 'Clerk' },
      areaId: 'area',
      egress: [],
      knownUrls: [],
      roomBytes: limits.toolResultBytes,
      signal: new AbortController().signal,
      conceal: (secret: string) => concealed.push(secret),
    }
    return tool.run(stack.deps, { ...usual, ...context }, args)
  }
  return { ...tenant, actor, call, concealed }
}

export const saying = (words: string | RegExp) => ({
  message:
    typeof words === 'string' ? expect.stringContaining(words) : expect.stringMatching(words),
})
