import type { OperationSummary, Parameter, Skill } from '../../skills/index.ts'
import { mustBeGiven } from '../flows/checks/node-faults.ts'
import { outputChanges } from './output-changes.ts'
import type { BreakingChange } from './schema.ts'

export type Contract = Pick<OperationSummary, 'parameters' | 'output' | 'invocableBy'>
type Changes = Generator<BreakingChange>

/** The other types that take every value of this one. */
const widerTypes: Partial<Record<Parameter['type'], Parameter['type'][]>> = {
  enum: ['string', 'document'],
  string: ['document'],
}

function* changesToParameter(before: Parameter, after: Parameter): Changes {
  const subject = before.name
  if (before.type !== after.type && !widerTypes[before.type]?.includes(after.type)) {
    const message = `The parameter ${subject} changes from ${before.type} to ${after.type}.`
    yield { kind: 'parameter_retyped', subject, message }
  }
  if (before.type !== 'enum' || after.type !== 'enum') return

  const dropped = (before.values ?? []).filter((value) => !after.values?.includes(value))
  if (dropped.length > 0) {
    const message = `The parameter ${subject} no longer takes: ${dropped.join(', ')}.`
    yield { kind: 'value_dropped', subject, message }
  }
}

function* parameterChanges(before: Parameter[], after: Parameter[]): Changes {
  for (const old of before) {
    const { name: subject } = old
    const kept = after.find(({ name }) => name === subject)
    if (kept) yield* changesToParameter(old, kept)
    else yield { kind: 'parameter_removed', subject, message: `The parameter ${subject} is gone.` }
  }
  for (const { name: subject } of after.filter(mustBeGiven)) {
    const old = before.find(({ name }) => name === subject)
    if (old && mustBeGiven(old)) continue
    const message = old
      ? `The parameter ${subject} must now be given.`
      : `The parameter ${subject} is new, and must be given.`
    yield { kind: 'parameter_required', subject, message }
  }
}

function* callerChanges(before: Contract, after: Contract): Changes {
  if (before.invocableBy === after.invocableBy || after.invocableBy === 'both') return
  yield after.invocableBy === 'user'
    ? { kind: 'not_for_agents', subject: '', message: 'Agents may no longer run it.' }
    : { kind: 'not_for_people', subject: '', message: 'People may no longer run it.' }
}

/** What worked with one version and may not with the other. Either can be the older. */
export const breakingChanges = (before: Contract, after: Contract): BreakingChange[] => [
  ...parameterChanges(before.parameters, after.parameters),
  ...callerChanges(before, after),
  ...outputChanges(before.output, after.output),
]

/** What a task can rely on: typed inputs, and text in reply. */
export const contractOfTask = (parameters: Parameter[]): Contract => ({
  parameters,
  output: { type: 'text' },
  invocableBy: 'both',
})

/** A package's typed inputs become its agent's. Guidance has no callers. */
export function contractOf(skill: Skill): Contract {
  if (skill.kind === 'operation') return skill
  return contractOfTask(skill.kind === 'package' ? skill.inputs : [])
}
