import type { OperationInput } from '../../../../lib/skills/schema.ts'
import { skillTitle } from '../../../chat/skills/skill-input.ts'
import { Checkbox, Notice, TextArea } from '../../../ui/index.ts'
import { FactList } from '../../fact-list.tsx'
import { runningFacts } from '../../running-facts.ts'
import { shapeOf } from '../output/output-form.ts'
import { labelOfShape, outputLabels } from '../output/shape-types.ts'
import type { SkillForm, StepProps } from '../skill-form.ts'
import type { Verdict } from '../verdict-of.ts'

type Props = StepProps & {
  operation: OperationInput
  verdict: Verdict
  warnings: string[]
  /** For a new version, the parts that differ from the last. */
  changes?: string[]
}

const namesOf = (named: { name: string }[]) => named.map(({ name }) => name).join(', ')

function describeOutput({ output }: SkillForm) {
  const shape = shapeOf(output)
  const label = shape?.isList ? labelOfShape(shape) : outputLabels[output.type]
  return shape?.type === 'object' && shape.fields.length > 0
    ? `${label}: ${namesOf(shape.fields)}`
    : label
}

const verdicts: Record<Verdict, string> = {
  untried: 'Not run',
  outdated: 'Not run since your last change',
  failed: 'Failed',
  passed: 'Ran, and the output fits',
}

export function SaveStep({ form, change, operation, verdict, warnings, changes }: Props) {
  const facts = {
    Skill: form.name && (
      <>
        {skillTitle(operation)} <code className="muted">{form.name}</code>
      </>
    ),
    Description: form.description,
    Parameters: namesOf(form.parameters) || 'None',
    Output: describeOutput(form),
    ...runningFacts(operation),
    Test: verdicts[verdict],
    Changed: changes && (changes.join(', ') || 'Nothing so far'),
  }
  return (
    <>
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
      <FactList facts={facts} />
      {!changes && verdict === 'passed' && (
        <Checkbox
          label="Keep the test as its first example case"
          hint="Later versions can then be checked against it. Whoever can read the skill can read its input."
          checked={form.keepsCase}
          onChange={(keepsCase) => change({ keepsCase })}
        />
      )}
      <TextArea
        name="note"
        label="What changed (optional)"
        hint={changes && 'A note for whoever decides on updating an agent.'}
        rows={2}
        value={form.note}
        onChange={(note) => change({ note })}
      />
    </>
  )
}
