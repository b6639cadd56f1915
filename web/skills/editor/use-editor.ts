import type { AgentDetail } from '../../../lib/agents/schema.ts'
import type { SkillHead } from '../../../lib/skills/library/schema.ts'
import { templateWarnings } from '../../../lib/skills/placeholders/schema.ts'
import type { Operation, OperationInput } from '../../../lib/skills/schema.ts'
import { ApiError } from '../../api/index.ts'
import { useEdits } from '../../build/use-draft-agent.ts'
import { useTrial } from '../trial/use-trial.ts'
import { changedParts } from './changed-parts.ts'
import { findFaults } from './find-faults.ts'
import { formOf, operationOf, type SkillForm } from './skill-form.ts'
import { type StepId, stepOfField } from './steps.ts'
import { useNameCheck } from './use-name-check.ts'
import { useSave } from './use-save.ts'
import { useSteps } from './use-steps.ts'

export type Subject = {
  /** What the form starts from. It may be read again, and the edits then lie over the new one. */
  start: OperationInput & Pick<Operation, 'sample'>
  scope: SkillForm['scope']
  /** The skill that gets a version. Without it, a new skill is made. */
  base?: SkillHead
  agent: AgentDetail | null
}

function stepOfError(error: Error | null): StepId {
  const [fault] = error instanceof ApiError ? error.fields : []
  return stepOfField(fault?.field ?? '')
}

export function useEditor({ start, scope, base, agent }: Subject) {
  const saved = formOf(start, scope)
  const { values: form, isDirty, change } = useEdits(saved)
  const operation = operationOf(form, start.output)
  const save = useSave(base, agent)
  const name = useNameCheck(form, !base, agent)

  const faults = findFaults(form, operation)
  if (name.fault) faults.push({ field: 'name', message: name.fault })
  const steps = useSteps(faults, base !== undefined)
  const warnings = templateWarnings(operation).map(({ message }) => message)

  return {
    form,
    operation,
    isDirty,
    faults,
    steps,
    save,
    trial: useTrial(),
    nameWarning: name.warning,
    warnings: name.warning ? [name.warning, ...warnings] : warnings,
    changes: base && changedParts(operationOf(saved, start.output), operation),
    /** Why the server refused to save, if this is the step to mend it at. */
    refusal: stepOfError(save.error) === steps.current ? save.error : null,
    change(changes: Partial<SkillForm>) {
      if (save.isError) save.reset()
      change(changes)
    },
    submit() {
      if (faults[0]) return steps.showFault(stepOfField(faults[0].field))
      const draft = { operation, scope: form.scope, note: form.note }
      save.mutate(draft, { onError: (error) => steps.choose(stepOfError(error)) })
    },
  }
}

export type Editor = ReturnType<typeof useEditor>
