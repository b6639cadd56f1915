import { announce, type MainTable, transact, untilUncontended } from '../../aws/index.ts'
import { type Actor, type Clock, RetinueError, requireOperator } from '../../kernel/index.ts'
import type { Tenant } from '../../tenants/index.ts'
import { formatUsd, parseUsd } from '../amount.ts'
import { readTerms, type Terms } from '../terms/read-terms.ts'
import type { Controls, SetControlsInput } from './schema.ts'
import { controlsTerm } from './store.ts'

export function viewControls({ controls: { monthlyCap, ...others } }: Terms): Controls {
  return { ...others, monthlyCapUsd: monthlyCap === null ? null : formatUsd(monthlyCap) }
}

/** Changes the fields that are given. The caller has checked that the models exist. */
export async function saveControls(
  deps: { table: MainTable; clock: Clock },
  actor: Actor,
  tenant: Tenant,
  input: SetControlsInput,
): Promise<void> {
  requireOperator(actor)

  await untilUncontended(async () => {
    const before = viewControls(await readTerms(deps, tenant.id))
    const { revision = before.revision, ...changes } = input
    if (revision !== before.revision) {
      const detail = "Someone else changed this tenant's limits. Reload them first."
      throw new RetinueError('stale_revision', detail)
    }

    const { monthlyCapUsd, ...others } = { ...before, ...changes }
    const monthlyCap = monthlyCapUsd === null ? null : parseUsd(monthlyCapUsd)
    const saved = await transact(
      controlsTerm.replace(deps.table, tenant.id, { ...others, monthlyCap }),
      announce(deps, tenant.id, actor, {
        type: 'tenant.controls_changed',
        subject: { kind: 'tenant', id: tenant.id, name: tenant.name },
        details: changes,
      }),
    )
    return saved || undefined
  })
}
