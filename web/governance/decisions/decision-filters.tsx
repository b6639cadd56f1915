import { useSearchParams } from 'wouter'
import { LoggedEffect } from '../../../lib/tools/compliance/decisions/schema.ts'
import { useAll } from '../../api/index.ts'
import { SearchField, Select, useSettled } from '../../ui/index.ts'
import { effects } from '../rules/effects.tsx'

/** The filters live in the address, so that a view can be linked to. */
export function useDecisionQuery() {
  const [search] = useSearchParams()
  const words = useSettled(search.get('tool') ?? '').trim()
  const part = words.replace(/[^\w*-]+/g, '*').slice(0, 98)
  return {
    tool: part ? `*${part}*` : undefined,
    effect: LoggedEffect.safeParse(search.get('effect')).data,
    agentId: search.get('agentId') ?? undefined,
    ruleId: search.get('ruleId') ?? undefined,
  }
}

const optionsOf = (items: { id: string; name: string }[] = []) =>
  items.map(({ id, name }) => ({ value: id, label: name }))

export function DecisionFilters() {
  const [search, setSearch] = useSearchParams()
  const agents = useAll('GET /api/drafts').data
  const rules = useAll('GET /api/compliance/rules').data

  const filter = (name: string) => ({
    value: search.get(name) ?? '',
    onChange(value: string) {
      const next = new URLSearchParams(search)
      if (value) next.set(name, value)
      else next.delete(name)
      setSearch(next, { replace: true })
    },
  })
  const choice = (name: string, all: string, options: { value: string; label: string }[]) => ({
    ...filter(name),
    name,
    hideLabel: true,
    options: [{ value: '', label: all }, ...options],
  })
  const kinds = LoggedEffect.options.map((value) => ({ value, label: effects[value].past }))
  const deciders = [{ value: 'default', label: 'The default' }, ...optionsOf(rules)]

  return (
    <div className="decision-filters">
      <SearchField label="Search by tool" {...filter('tool')} />
      <Select label="Effect" {...choice('effect', 'Any effect', kinds)} />
      <Select label="Agent" {...choice('agentId', 'Any agent', optionsOf(agents))} />
      <Select label="Rule" {...choice('ruleId', 'Any rule', deciders)} />
    </div>
  )
}
