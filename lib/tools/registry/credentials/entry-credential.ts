import { type Actor, invalidInput, requireRight } from '../../../kernel/index.ts'
import { requireEntry } from '../revise.ts'
import { tokenNeedOf } from '../source.ts'
import { viewEntry } from '../view-entries.ts'
import { discardCredential, keepCredential, type SealingDeps } from './keep-credential.ts'
import type { CredentialInput } from './schema.ts'

/** Replaces an MCP server's own token, which finds its tools and serves agents that have none. */
export async function setEntryCredential(
  deps: SealingDeps,
  actor: Actor,
  id: string,
  input: CredentialInput,
) {
  requireRight(actor, 'manage')
  const entry = await requireEntry(deps, { tenantId: actor.tenantId, id })
  const need = tokenNeedOf(entry.source)
  if (need !== 'optional') {
    const message =
      need === 'required'
        ? `${entry.name} takes a token from each agent. Give it on the agent's page.`
        : `${entry.name} takes no token. Change how it signs in first.`
    throw invalidInput([{ field: 'token', message }])
  }
  await keepCredential(deps, actor, { entry, agent: null }, input)
  return viewEntry(deps, actor, entry)
}

export async function removeEntryCredential(deps: SealingDeps, actor: Actor, id: string) {
  requireRight(actor, 'manage')
  const entry = await requireEntry(deps, { tenantId: actor.tenantId, id })
  await discardCredential(deps, actor, { entry, agent: null })
  return viewEntry(deps, actor, entry)
}
