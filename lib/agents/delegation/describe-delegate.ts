import { isOperation, OperationSummary } from '../../skills/index.ts'
import { takesTask } from '../flows/takes-task.ts'
import type { DeployedAgent } from '../schema.ts'
import type { Delegate, DescribedDelegate } from './schema.ts'

export function describeDelegate(edge: Delegate, delegate: DeployedAgent): DescribedDelegate {
  const { name, description, inputs, skills } = delegate.definition
  const named = skills.filter(isOperation).filter((skill) => edge.skills.includes(skill.name))
  return {
    ...edge,
    slug: delegate.slug,
    name,
    description,
    inputs,
    takesTask: takesTask(delegate.definition),
    namedSkills: named.map((skill) => OperationSummary.parse(skill)),
  }
}
