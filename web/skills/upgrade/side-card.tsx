import type { SkillHead } from '../../../lib/skills/library/schema.ts'
import type { UpgradeSide } from '../../../lib/studio/upgrades/schema.ts'
import { useAll } from '../../api/index.ts'
import { useAddress } from '../../costs/address.ts'
import { countOf, Select, Usd } from '../../ui/index.ts'
import { versionOptions } from '../versions/version-options.ts'

function Production({ figures }: { figures: UpgradeSide['production'] }) {
  if (!figures) return <p className="muted small">No figures from production.</p>
  const { calls, meanUsd, failureRate } = figures
  return (
    <p className="muted small">
      In production: {countOf(calls, 'call')}
      {meanUsd && (
        <>
          , <Usd amount={meanUsd} /> per call
        </>
      )}
      {failureRate !== null && `, ${Math.round(failureRate * 100)}% failed`}
    </p>
  )
}

type Props = { name: 'from' | 'to'; head: SkillHead; side: UpgradeSide; model: string }

export function SideCard({ name, head, side, model }: Props) {
  const { change } = useAddress()
  const offered = useAll('GET /api/models').data ?? []
  const ids = new Set([...offered.map(({ id }) => id), model])
  const models = [...ids].map((id) => ({
    value: id,
    label: id === side.model ? `${id} (as set)` : id,
  }))
  const title = name === 'from' ? 'From' : 'To'
  return (
    <fieldset className="card upgrade-side" aria-label={title}>
      <Select
        name={name}
        label={`${title} version`}
        options={versionOptions(head.latestVersion)}
        value={String(side.skill.version)}
        onChange={(version) => change({ [name]: version, comparison: undefined })}
      />
      <Select
        name={`${name}Model`}
        label="Tried on model"
        options={models}
        value={model}
        onChange={(id) =>
          change({ [`${name}Model`]: id === side.model ? undefined : id, comparison: undefined })
        }
      />
      {head.kind !== 'guidance' && head.scope !== 'user' && (
        <Production figures={side.production} />
      )}
    </fieldset>
  )
}
