import type { OperationInput, SkillInput } from '../../../../lib/skills/schema.ts'
import { newIdempotencyKey } from '../../../api/index.ts'
import { Notice } from '../../../ui/index.ts'
import { SaveAsCase } from '../../cases/save-as-case.tsx'
import { TrialForm } from '../../trial/trial-form.tsx'
import { TrialResult } from '../../trial/trial-result.tsx'
import type { Trial } from '../../trial/use-trial.ts'
import type { Verdict } from '../verdict-of.ts'

type Props = {
  trial: Trial
  verdict: Verdict
  operation: OperationInput
  sample?: SkillInput
  agentId?: string
  skillId?: string
}

export function TestStep({ trial, verdict, operation, sample, agentId, skillId }: Props) {
  const result = trial.run.data
  const run = (input: SkillInput) =>
    trial.run.mutate({
      body: { skill: operation, input, agentId },
      headers: { 'Idempotency-Key': newIdempotencyKey() },
    })

  return (
    <>
      <TrialForm trial={trial} parameters={operation.parameters} sample={sample} onRun={run} />
      {verdict === 'outdated' && <Notice>You have changed the skill since this result.</Notice>}
      {result && (
        <TrialResult
          key={result.runId}
          result={result}
          actions={skillId && <SaveAsCase runId={result.runId} skillId={skillId} look="small" />}
        />
      )}
    </>
  )
}
