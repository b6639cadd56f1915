import { SkillKind, SkillScope } from '../../../lib/skills/library/schema.ts'
import { useSession } from '../../app/session.ts'
import { useAddress } from '../../costs/address.ts'
import { SearchField, Select, Tabs } from '../../ui/index.ts'
import { kinds, scopeLabels } from '../wording.ts'

/** The filters are in the address, so a list can be shared and gone back to. */
export function useFilters() {
  const { params, hrefWith, change } = useAddress()
  return {
    q: params.q ?? '',
    kind: SkillKind.safeParse(params.kind).data,
    scope: SkillScope.safeParse(params.scope).data,
    hrefWith,
    change,
  }
}

export function LibraryFilters() {
  const { q, kind, scope, hrefWith, change } = useFilters()
  const isBuilder = useSession().rights.includes('build')
  const tabs = [undefined, ...SkillKind.options].map((each) => ({
    label: each ? kinds[each].plural : 'All',
    href: hrefWith({ kind: each }),
    isCurrent: each === kind,
  }))
  const scopes = SkillScope.options
    .filter((each) => isBuilder || each !== 'tenant')
    .map((each) => ({ value: each, label: scopeLabels[each] }))

  return (
    <div className="skill-filters">
      <Tabs label="Kinds" tabs={tabs} />
      <div className="skill-search">
        <SearchField
          label="Search skills"
          maxLength={200}
          value={q}
          onChange={(q) => change({ q })}
        />
        <Select<string>
          name="scope"
          label="Scope"
          hideLabel
          options={[{ value: '', label: 'All scopes' }, ...scopes]}
          value={scope ?? ''}
          onChange={(scope) => change({ scope })}
        />
      </div>
      {kind && <p className="muted small">{kinds[kind].explanation}</p>}
    </div>
  )
}
