import type { Parameter, Skill, SkillInput } from '../../../lib/skills/schema.ts'
import { newIdempotencyKey } from '../../api/index.ts'
import { SaveAsCase } from '../cases/save-as-case.tsx'
import { TrialForm } from '../trial/trial-form.tsx'
import { TrialResult } from '../trial/trial-result.tsx'
import type { Trial } from '../trial/use-trial.ts'

/** Guidance and a package show in how an agent answers. */
const message: Parameter = {
  name: 'message',
  type: 'string',
  required: true,
  description: 'The Chat Agent answers it, with this skill added.',
}

export function TrySection({ skill, trial }: { skill: Skill; trial: Trial }) {
  const { id: skillId, version } = skill
  const operation = skill.kind === 'operation' ? skill : undefined
  const result = trial.run.variables?.body.version === version ? trial.run.data : undefined
  const run = (input: SkillInput) =>
    trial.run.mutate({
      body: { skillId, version, input },
      headers: { 'Idempotency-Key': newIdempotencyKey() },
    })

  return (
    <section className="stack" aria-label="Try it">
      <div>
        <h2 className="visually-hidden">Try it</h2>
        <p className="muted">
          This runs version {version} outside any chat. The call is paid for like any other.
        </p>
      </div>
      <TrialForm
        trial={trial}
        parameters={operation?.parameters ?? [message]}
        sample={operation?.sample}
        onRun={run}
      />
      {result && (
        <TrialResult
          key={result.runId}
          result={result}
          isAnswer={!operation}
          actions={operation && <SaveAsCase runId={result.runId} look="small" />}
        />
      )}
    </section>
  )
}
