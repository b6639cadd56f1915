import * as z from 'zod'
import type { Tables } from '../../aws/index.ts'
import type { Clock, Log, TenantId } from '../../kernel/index.ts'
import { formatUsd } from '../amount.ts'
import { type BudgetDrift, checkBudgets, rebuildBudgets } from '../budgets/check-budgets.ts'
import { todayIn } from '../calendar/days.ts'
import { type Days, daysOfMonth, lifetime, monthOfDay } from '../calendar/periods.ts'
import { checkRollups } from '../reports/check-rollups.ts'
import { daysInUse } from '../reports/days-in-use.ts'
import { rebuildRollups } from '../reports/rebuild-rollups.ts'
import type { FindEndings } from '../skill-costs/backfill.ts'
import { checkSkillStats, rebuildSkillDays, rebuildSkillStats } from '../skill-costs/reconcile.ts'
import { Month } from '../statements/schema.ts'
import { readTerms } from '../terms/read-terms.ts'
import type { LedgerPart } from './schema.ts'

/** The ledger has no outcomes, so skills' figures get lost ones back from their runs. */
export type Deps = Tables & { clock: Clock; log: Log; findEndings?: FindEndings }

type Kind = {
  Key: z.ZodType<string>
  listKeys(deps: Deps, tenantId: TenantId, days: Days): Promise<string[]>
  check(deps: Deps, tenantId: TenantId, key: string): Promise<{ message: string }[]>
  rebuild(deps: Deps, tenantId: TenantId, key: string): Promise<unknown>
}

const Day = z.iso
  .date('Give a day such as 2027-03-31.')
  .regex(/^[12]/, 'Give a year from 1000 to 2999.')
const only = (day: string): Days => ({ from: day, to: day })

function describeDrift({ description, stored, expected }: BudgetDrift) {
  const show = ({ spent, held }: typeof stored) =>
    `${formatUsd(spent)} spent and ${formatUsd(held)} held`
  return {
    message: `The account of ${description} has ${show(stored)}, and should have ${show(expected)}.`,
  }
}

/** All that is derived from the ledger. */
export const kindsOfPart: Record<LedgerPart['kind'], Kind> = {
  // Only their present periods bind anything.
  budgets: {
    Key: z.literal('present'),
    async listKeys(deps, tenantId, { from, to }) {
      const today = todayIn((await readTerms(deps, tenantId)).calendar, deps.clock.now())
      return today >= from && today <= to ? ['present'] : []
    },
    check: async (deps, tenantId) => (await checkBudgets(deps, tenantId)).map(describeDrift),
    rebuild: rebuildBudgets,
  },
  rollups: {
    Key: Day,
    listKeys: daysInUse,
    check: (deps, tenantId, day) => checkRollups(deps, tenantId, only(day)),
    rebuild: (deps, tenantId, day) => rebuildRollups(deps, tenantId, only(day)),
  },
  // A use of a skill can span months, so a month's part has only the amounts.
  skills: {
    Key: z.union([z.literal(lifetime.key), Month], 'Give `lifetime`, or a month such as 2027-03.'),
    listKeys: async (_deps, _tenantId, { from }) => [
      from === lifetime.from ? lifetime.key : monthOfDay(from),
    ],
    check: (deps, tenantId, key) =>
      checkSkillStats(deps, tenantId, key === lifetime.key ? undefined : daysOfMonth(key)),
    rebuild: (deps, tenantId, key) =>
      key === lifetime.key
        ? rebuildSkillStats(deps, tenantId, deps.findEndings)
        : rebuildSkillDays(deps, tenantId, daysOfMonth(key)),
  },
}
