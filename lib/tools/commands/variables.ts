import { seal, unseal } from '../../aws/index.ts'
import { invalidInput, type TenantId } from '../../kernel/index.ts'
import type { ToolContext } from '../context.ts'
import type { ToolDeps } from '../deps.ts'
import type { CommandVariable, StoredVariable } from './schema.ts'

type VaultDeps = Pick<ToolDeps, 'vault'>
type Entry = { tenantId: TenantId; entryId: string }

const ownerOf = ({ tenantId, entryId }: Entry, name: string) => ({
  tenantId,
  place: ['command', entryId, name],
})

/** What to store on the entry. A secret that comes without a value keeps the one in `before`. */
export function sealCommandVariables(
  { vault }: VaultDeps,
  entry: Entry,
  given: CommandVariable[],
  before: StoredVariable[] = [],
): Promise<StoredVariable[]> {
  async function store({ name, secret, value }: CommandVariable, index: number) {
    if (value !== undefined) {
      const stored = secret ? await seal(vault, ownerOf(entry, name), value) : value
      return { name, secret, value: stored }
    }
    const kept = before.find((each) => each.name === name && each.secret === secret)
    if (kept) return kept
    throw invalidInput([{ field: `variables.${index}.value`, message: `Give ${name} a value.` }])
  }
  return Promise.all(given.map(store))
}

/** What a reply may show. */
export const viewCommandVariables = (stored: StoredVariable[]): CommandVariable[] =>
  stored.map(({ name, secret, value }) => (secret ? { name, secret } : { name, secret, value }))

export async function openCommandVariables(
  { vault }: VaultDeps,
  context: Pick<ToolContext, 'conceal'>,
  entry: Entry & { variables: StoredVariable[] },
): Promise<Record<string, string>> {
  async function open({ name, secret, value }: StoredVariable) {
    if (!secret) return [name, value] as const
    const opened = await unseal(vault, ownerOf(entry, name), value)
    context.conceal(opened)
    return [name, opened] as const
  }
  return Object.fromEntries(await Promise.all(entry.variables.map(open)))
}
