import { SearchX } from 'lucide-react'
import { useState } from 'react'
import { Link } from 'wouter'
import type { SkillCostReport, SkillCosts } from '../../../lib/money/skill-costs/schema.ts'
import { type Column, Empty, SearchField, Section, Select, Table } from '../../ui/index.ts'
import { hrefOf, useAddress } from '../address.ts'
import { describeBriefly } from '../periods.ts'
import { skillLabel } from '../skill-label.ts'
import { periodParams, type ShownPeriod } from '../use-period.ts'
import { SkillBadges } from './cells.tsx'
import { byName, measures, sortSkills } from './columns.tsx'
import { useKindLabel } from './use-kind-label.ts'
import { describeAgents } from './wording.ts'

const sortings = [{ id: byName, header: 'Name' }, ...measures]

/** Names start from A, and figures from the greatest. */
function useSorting() {
  const { params, change } = useAddress()
  const sortId = sortings.find(({ id }) => id === params.sort)?.id ?? 'cost'
  const isReversed = params.reversed !== undefined
  const ascending = (sortId === byName) !== isReversed
  const sortBy = (id: string) =>
    change({ sort: id, reversed: id === sortId && !isReversed ? 'yes' : undefined })
  const direction = ascending ? ('ascending' as const) : ('descending' as const)
  const sortOf = (id: string) => ({
    direction: id === sortId ? direction : undefined,
    onSort: () => sortBy(id),
  })
  return { sortId, ascending, sortBy, sortOf }
}

function isFoundBy(search: string, { name, agents }: SkillCosts) {
  const text = [skillLabel(name), ...agents.map((agent) => agent.name)].join(' ').toLowerCase()
  const words = search.toLowerCase().split(/\s+/)
  return words.every((word) => text.includes(word))
}

export function SkillsTable({ report, period }: { report: SkillCostReport; period: ShownPeriod }) {
  const [search, setSearch] = useState('')
  const { sortId, ascending, sortBy, sortOf } = useSorting()
  const kindLabelOf = useKindLabel()
  const found = report.skills.filter((skill) => isFoundBy(search, skill))
  const hrefOfSkill = ({ name }: SkillCosts) =>
    hrefOf(`/costs/skills/${encodeURIComponent(name)}`, periodParams(period.choice))

  const columns: Column<SkillCosts>[] = [
    {
      header: 'Skill',
      sort: sortOf(byName),
      cell: (skill) => (
        <>
          <Link href={hrefOfSkill(skill)}>{skillLabel(skill.name)}</Link>{' '}
          <SkillBadges skill={skill} />
          <div className="muted small">
            {[kindLabelOf(skill), describeAgents(skill.agents)].filter(Boolean).join(' · ')}
          </div>
        </>
      ),
    },
    ...measures.map(({ id, header, cell }) => ({
      header,
      cell,
      kind: 'number' as const,
      sort: sortOf(id),
    })),
  ]

  const actions = (
    <>
      <SearchField label="Search skills" value={search} onChange={setSearch} />
      <div className="skills-sort">
        <Select
          name="sort"
          label="Sort"
          hideLabel
          options={sortings.map(({ id, header }) => ({
            value: id,
            label: `By ${header.toLowerCase()}`,
          }))}
          value={sortId}
          onChange={sortBy}
        />
      </div>
    </>
  )

  return (
    <Section title="By skill" actions={actions}>
      {found.length > 0 ? (
        <div className="skills-table">
          <Table
            label="Cost per skill"
            columns={columns}
            rows={sortSkills(found, sortId, ascending)}
            rowKey={({ name }) => name}
          />
        </div>
      ) : (
        <Empty icon={SearchX} title="No skill matches">
          Search for part of the name of a skill or of its agent.
        </Empty>
      )}
      <p className="muted small">
        A call is one use of a skill, with its repairs and retries. Tests and cases add to its cost,
        and are no calls. <b>New version</b> compares the mean cost per call with the version
        before. <b>Inclusive</b> adds the skills that it called, so that column overlaps.{' '}
        <b>Change</b> compares own cost with {describeBriefly(report.previous)}.
      </p>
    </Section>
  )
}
