import { hasRight, type TenantActor } from '../../../kernel/index.ts'
import { BuiltInName } from '../../schema.ts'
import { readOutlines } from '../operations/store.ts'
import { allEntries, type StoreDeps, type StoredEntry } from '../store.ts'
import { nearMatches } from './near-matches.ts'
import { findGrantedEntries } from './pin-tools.ts'
import { separator, serverOf, wildcardOf } from './schema.ts'

/** A refusal shows no more faults than this, and each search reads every name. */
const mostExplained = 20

async function namesIn({ blobs }: StoreDeps, entries: StoredEntry[], list: 'inForce' | 'pending') {
  const reading = entries.map(async (entry) => {
    const hash = list === 'inForce' ? entry.hash : (entry.pending?.hash ?? null)
    const names = (await readOutlines(blobs, entry, hash)).map(({ name }) => name)
    return [wildcardOf(entry.server), ...names]
  })
  return (await Promise.all(reading)).flat()
}

function wayOut(name: string, registered: string[]) {
  const inAnyEntry = registered.filter((each) => each.endsWith(separator + name))
  const near = inAnyEntry.length > 0 ? inAnyEntry.slice(0, 3) : nearMatches(name, registered)
  if (near.length === 0) return 'Take it out, or ask an admin to register it under Governance.'
  return `Did you mean ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(near)}?`
}

/**
 * What is wrong with each of the names that is no tool of the tenant's. One that is switched off
 * or held is still registered. Only those who may list the registry are told of near matches.
 */
export async function findUnregistered(
  deps: StoreDeps,
  actor: TenantActor,
  names: string[],
): Promise<Map<string, string>> {
  const named = await findGrantedEntries(deps.table, actor.tenantId, names)
  const known = new Set([...BuiltInName.options, ...(await namesIn(deps, named, 'inForce'))])
  const unknown = [...new Set(names)].filter((name) => !known.has(name))
  if (unknown.length === 0) return new Map()

  const entries = hasRight(actor, 'build') ? await allEntries(deps.table, actor.tenantId) : []
  const registered = [...BuiltInName.options, ...(await namesIn(deps, entries, 'inForce'))]
  const unreviewed = new Set(await namesIn(deps, named, 'pending'))

  function explain(name: string, index: number) {
    if (unreviewed.has(name) && serverOf(name))
      return `${name} is new, and waits for an admin's review.`
    const fault = `No tool named ${name} is registered.`
    return index < mostExplained ? `${fault} ${wayOut(name, registered)}` : fault
  }
  return new Map(unknown.map((name, index) => [name, explain(name, index)]))
}
