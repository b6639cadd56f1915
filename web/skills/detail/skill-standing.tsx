import type { SkillDetail } from '../../../lib/skills/library/schema.ts'
import { useAddress } from '../../costs/address.ts'
import { Badge, Select, Time } from '../../ui/index.ts'
import { SkillIcon } from '../skill-icon.tsx'
import { versionOptions } from '../versions/version-options.ts'
import { kinds, scopeLabels } from '../wording.ts'

function VersionSelect({ detail: { latestVersion, skill } }: { detail: SkillDetail }) {
  const { change } = useAddress()
  return (
    <Select
      name="version"
      label="Version shown"
      hideLabel
      options={versionOptions(latestVersion)}
      value={String(skill.version)}
      onChange={(version) =>
        change({ version: Number(version) === latestVersion ? undefined : version })
      }
    />
  )
}

/** What it is, whose it is, and which version is shown. */
export function SkillStanding({ detail }: { detail: SkillDetail }) {
  const { kind, name, scope, updatedAt, latestVersion } = detail
  return (
    <div className="row skill-standing">
      <SkillIcon kind={kind} name={name} />
      <code>{name}</code>
      <Badge>{kinds[kind].label}</Badge>
      <Badge>{scope === 'platform' ? 'Shipped, read-only' : scopeLabels[scope]}</Badge>
      {latestVersion === 1 && <Badge>Version 1</Badge>}
      {updatedAt && (
        <span className="muted small">
          Saved <Time at={updatedAt} />
        </span>
      )}
      {latestVersion > 1 && <VersionSelect detail={detail} />}
    </div>
  )
}
