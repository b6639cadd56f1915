import type { MainTable, Write } from '../../aws/index.ts'
import { invalidInput, type TenantId } from '../../kernel/index.ts'
import { findMissing } from '../directory/references.ts'
import { stillPresent } from '../directory/store.ts'

/** Refuses unknown teams. Commit the checks that it returns, or one could be deleted meanwhile. */
export async function requireTeams(
  deps: { table: MainTable },
  tenantId: TenantId,
  teamIds: string[],
  field: string,
): Promise<Write[]> {
  const references = teamIds.map((id) => ({ kind: 'team' as const, id }))
  const [missing] = await findMissing(deps, tenantId, references)
  if (missing) {
    throw invalidInput([{ field, message: `There is no team ${missing}. Choose from the list.` }])
  }
  return teamIds.map((id) => stillPresent(deps.table, tenantId, id))
}
