import type { TenantId } from '../../kernel/index.ts'
import { lifetime } from '../calendar/periods.ts'
import type { SkillOwner } from '../owners.ts'
import { catchUp, type Deps } from './count-missed.ts'
import { figuresOf } from './figures.ts'
import { statId } from './stat.ts'
import { findStats } from './store.ts'
import { viewFigures } from './view.ts'

/** How these versions have done in production, or null for one with no calls. It checks no rights. */
export async function readLifetimes(deps: Deps, tenantId: TenantId, skills: SkillOwner[]) {
  await catchUp(deps, tenantId)
  const ids = skills.map((skill) =>
    statId({ period: lifetime.key, skill, agents: {}, ...figuresOf({}) }),
  )
  return (await findStats(deps.table, tenantId, ids)).map((stat) => {
    const { calls, meanUsd, failureRate } = viewFigures(stat ?? figuresOf({}))
    return calls > 0 ? { calls, meanUsd, failureRate } : null
  })
}
