import type { OperationInput, SkillInput } from '../../../../lib/skills/schema.ts'
import { newIdempotencyKey } from '../../../api/index.ts'
import { Notice } from '../../../ui/index.ts'
import { SaveAsCase } from '../../cases/save-as-case.tsx'
import { TrialForm } from '../../trial/trial-form.tsx'
import { TrialResult } from '../../trial/trial-result.tsx'
import type { Trial } from '../../trial/use-trial.ts'

type Props = {
  trial: Trial
  operation: OperationInput
  sample?: SkillInput
  agentId?: string
  skillId?: string
}

/** Whether the last run was of the skill as it now stands. */
export function isTried({ run }: Trial, operation: OperationInput) {
  return JSON.stringify(run.variables?.body.skill) === JSON.stringify(operation)
}

export function TestStep({ trial, operation, sample, agentId, skillId }: Props) {
  const result = trial.run.data
  const run = (input: SkillInput) =>
    trial.run.mutate({
      body: { skill: operation, input, agentId },
      headers: { 'Idempotency-Key': newIdempotencyKey() },
    })

  return (
    <>
      <TrialForm trial={trial} parameters={operation.parameters} sample={sample} onRun={run} />
      {result && !isTried(trial, operation) && (
        <Notice>You have changed the skill since this result.</Notice>
      )}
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
