import type { Operation } from '../../../../lib/skills/schema.ts'
import type { Comparison, SideResult } from '../../../../lib/studio/comparisons/schema.ts'
import type { Upgrade } from '../../../../lib/studio/upgrades/schema.ts'
import { useAction } from '../../../api/index.ts'
import { useAddress } from '../../../costs/address.ts'
import { Button, Notice, toast, toastError } from '../../../ui/index.ts'
import { skillReads } from '../../skill-reads.ts'
import { describeSide, isSameSide } from '../describe-side.ts'

function AdoptModel({ skill, model }: { skill: Operation; model: string }) {
  const { change } = useAddress()
  const save = useAction('POST /api/skills/:id/versions', {
    refreshes: skillReads,
    onSuccess({ version }) {
      toast(`Version ${version} runs on ${model}.`)
      const usual = { fromModel: undefined, toModel: undefined, comparison: undefined }
      change({ ...usual, from: String(skill.version), to: String(version) })
    },
    onError: toastError,
  })
  const note = `Runs on ${model}, which passed every case.`
  const body = { ...skill, model, note, basedOn: skill.version }
  return (
    <Button
      size="small"
      busy={save.isPending}
      onClick={() => save.mutate({ params: { id: skill.id }, body })}
    >
      Make {model} its model
    </Button>
  )
}

function describeLead(best: SideResult, other: SideResult, caseCount: number): string {
  if (other.passed < caseCount)
    return `${describeSide(other)} fails ${other.failed} of ${caseCount}.`
  const saving = 1 - Number(best.costPerCallUsd) / Number(other.costPerCallUsd)
  if (!(saving >= 0.005)) return 'They cost about the same.'
  return `${describeSide(best)} is cheaper, by ${Math.round(saving * 100)}% per call.`
}

/** Names the cheaper side that passes, once all cases have run. */
export function Verdict({ upgrade, comparison }: { upgrade: Upgrade; comparison: Comparison }) {
  const { sides, cheapestPassing, caseCount } = comparison
  if (cheapestPassing === null) {
    return <Notice tone="warning">Neither side passes every case. Open a case to see why.</Notice>
  }
  const [best, other] = cheapestPassing === 0 ? sides : [sides[1], sides[0]]
  const { skill, model: usualModel } = cheapestPassing === 0 ? upgrade.from : upgrade.to
  // A new version made from an older one would undo those that came after it.
  const isLatest = [best, skill].every(({ version }) => version === upgrade.head.latestVersion)
  const isNewModel = isLatest && best.model !== usualModel
  const adopt = isNewModel && upgrade.mayEdit && skill.kind === 'operation' && (
    <AdoptModel skill={skill} model={best.model} />
  )
  const doBothPass = other.passed === caseCount && !isSameSide(best, other)
  const title = doBothPass
    ? 'Both sides pass every case'
    : `${describeSide(best)} passes every case`
  return (
    <Notice tone="good" title={title} action={adopt}>
      {!isSameSide(best, other) && describeLead(best, other, caseCount)}
      {adopt && ' Choosing its model saves a new version, and changes no agent.'}
      {isNewModel && upgrade.head.scope === 'platform' && ' Copy the skill to give it that model.'}
    </Notice>
  )
}
