import './versions.css'
import { useState } from 'react'
import type { SkillDetail } from '../../../lib/skills/library/schema.ts'
import { useAll, useApi, usePaged } from '../../api/index.ts'
import { useSession } from '../../app/session.ts'
import { ButtonLink, Loaded, LoadMore, Section, Select } from '../../ui/index.ts'
import { ComparisonList } from './comparison-list.tsx'
import { versionOptions } from './version-options.ts'
import { VersionRow } from './version-row.tsx'

function VersionPicker({ id, latestVersion }: SkillDetail) {
  const [from, setFrom] = useState(String(latestVersion - 1))
  const [to, setTo] = useState(String(latestVersion))
  const options = versionOptions(latestVersion)
  return (
    <div className="version-picker">
      <Select name="from" label="From" options={options} value={from} onChange={setFrom} />
      <Select name="to" label="To" options={options} value={to} onChange={setTo} />
      <ButtonLink href={`/skills/${id}/upgrade?from=${from}&to=${to}`}>Compare</ButtonLink>
    </div>
  )
}

function Versions({ detail }: { detail: SkillDetail }) {
  const { id, kind, scope, latestVersion } = detail
  const isBuilder = useSession().rights.includes('build')
  const versions = usePaged('GET /api/skills/:id/versions', { params: { id } })
  const users = useAll('GET /api/skills/:id/agents', {
    params: { id },
    options: { enabled: isBuilder },
  })
  const hasComparisons = kind === 'operation' && (isBuilder || scope === 'user')
  const compareModels = hasComparisons && (
    <ButtonLink
      size="small"
      href={`/skills/${id}/upgrade?from=${latestVersion}&to=${latestVersion}`}
    >
      Compare models
    </ButtonLink>
  )
  return (
    <>
      <Section
        title="Versions"
        description="A version never changes. Choose an agent that pins one to update it or roll it back."
        actions={compareModels}
      >
        <div>
          <Loaded query={versions}>
            {(entries) => (
              <ul className="boxed-list">
                {entries.map((entry) => (
                  <VersionRow
                    key={entry.version}
                    head={detail}
                    entry={entry}
                    users={users.data ?? []}
                  />
                ))}
              </ul>
            )}
          </Loaded>
          <LoadMore query={versions} label="Show older versions" />
        </div>
        {latestVersion > 1 && <VersionPicker key={latestVersion} {...detail} />}
      </Section>
      {hasComparisons && <ComparisonList skillId={id} />}
    </>
  )
}

export function VersionsSection({ skillId }: { skillId: string }) {
  const latest = useApi('GET /api/skills/:id', { params: { id: skillId } })
  return <Loaded query={latest}>{(detail) => <Versions detail={detail} />}</Loaded>
}
