import * as z from 'zod'
import type { DomainEvent, MainTable } from '../../aws/index.ts'
import type { Clock } from '../../kernel/index.ts'
import type { Notice } from '../../tenants/index.ts'
import { budgetsPath, findKeepers, ownBudgetsPath, splitByRight } from '../alerts/keepers.ts'
import { readWords } from '../alerts/wording.ts'
import { periodWords } from '../budgets/names.ts'
import { readTerms } from '../terms/read-terms.ts'
import { capitalised, showUsd } from '../words.ts'
import { raiseGranted } from './close-raises.ts'

type Deps = { table: MainTable; clock: Clock }

const Details = z.object({ askerId: z.string(), limitUsd: z.string().nullable() })

async function readAbout(deps: Deps, { tenantId, subject, details }: DomainEvent) {
  const { askerId, limitUsd } = Details.parse(details)
  const { list } = await readTerms(deps, tenantId)
  const budget = list.budgets.find(({ id }) => id === subject.id)
  const words = budget && (await readWords(deps, tenantId, budget, askerId))
  return { askerId, limitUsd, budget, words }
}

/** If nobody whom the budget names may decide, finance hears of it too. */
export async function noticesOfAskedRaise(deps: Deps, event: DomainEvent): Promise<Notice[]> {
  const { limitUsd, budget, words } = await readAbout(deps, event)
  if (!budget || !words) return []

  const { financeIds, otherIds } = splitByRight(
    await findKeepers(deps.table, event.tenantId, budget),
  )
  const detail = `They ask you to raise ${words.budgetWords}, which is ${showUsd(limitUsd ?? '0')}.`
  const notice = {
    kind: 'asked' as const,
    title: `${words.personName} asks for more budget`,
    mailsDetail: true,
  }
  return [
    { ...notice, to: { principalIds: financeIds, orRight: 'finance' }, detail, path: budgetsPath },
    {
      ...notice,
      to: { principalIds: otherIds },
      detail: `${detail} Someone in finance or an admin can do that, and has been told.`,
      path: '/inbox',
    },
  ]
}

export async function noticesOfDecidedRaise(deps: Deps, event: DomainEvent): Promise<Notice[]> {
  const { askerId, limitUsd, budget, words } = await readAbout(deps, event)
  const isOwn = budget?.scope.kind === 'user' || budget?.scope.kind === 'each_user'
  const name = isOwn ? `your ${periodWords[budget.period]} budget` : words?.budgetWords
  const isGranted = event.type === raiseGranted
  const limit = limitUsd && `${isGranted ? 'is now' : 'stays at'} ${showUsd(limitUsd)}`
  const standing = `${capitalised(name ?? 'the budget')} ${limit ?? 'no longer stops anything'}.`
  return [
    {
      to: { principalIds: [askerId] },
      kind: 'answered',
      title: `Your request for more budget was ${isGranted ? 'granted' : 'declined'}`,
      detail: isGranted
        ? `${standing} Waiting runs go on by themselves. In a chat, retry.`
        : standing,
      mailsDetail: true,
      path: ownBudgetsPath,
    },
  ]
}
