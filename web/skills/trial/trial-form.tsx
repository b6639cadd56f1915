import '../../chat/skills/skills.css'
import { FileText, Play } from 'lucide-react'
import type { Parameter, SkillInput } from '../../../lib/skills/schema.ts'
import { ParameterField } from '../../chat/skills/parameter-field.tsx'
import { entriesOf, inputOf } from '../../chat/skills/skill-input.ts'
import { Button, Form } from '../../ui/index.ts'
import type { Trial } from './use-trial.ts'

type Props = {
  trial: Trial
  parameters: Parameter[]
  sample?: SkillInput
  onRun(input: SkillInput): void
}

export function TrialForm({ trial, parameters, sample, onRun }: Props) {
  const entries = new Map([...entriesOf(parameters), ...trial.entries])
  return (
    <Form error={trial.run.error} onSubmit={() => onRun(inputOf(parameters, entries))}>
      {parameters.length === 0 ? (
        <p className="muted">This skill takes no input.</p>
      ) : (
        <div className="skill-fields">
          {parameters.map((parameter) => (
            <ParameterField
              key={parameter.name}
              parameter={parameter}
              value={entries.get(parameter.name) ?? ''}
              onChange={(entry) =>
                trial.setEntries(new Map(trial.entries).set(parameter.name, entry))
              }
            />
          ))}
        </div>
      )}
      <div className="row">
        <Button type="submit" variant="primary" icon={Play} busy={trial.run.isPending}>
          Run test
        </Button>
        {sample && (
          <Button icon={FileText} onClick={() => trial.setEntries(entriesOf(parameters, sample))}>
            Use the sample
          </Button>
        )}
        <span className="muted small" role="status">
          {trial.run.isPending && 'Waiting for the answer…'}
          {trial.run.isSuccess && <span className="visually-hidden">The result is below.</span>}
        </span>
      </div>
    </Form>
  )
}
