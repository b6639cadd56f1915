import { limits } from '../../kernel/index.ts'
import { isOperation, isPackage, type Parameter } from '../../skills/index.ts'
import type { Agent, AgentDefinition } from '../schema.ts'

/** A task may be for another skill, so it must not need this one's inputs, or be given its defaults. */
const loosened = (input: Parameter): Parameter => ({
  ...input,
  required: false,
  default: undefined,
})

type Parts = Pick<AgentDefinition, 'inputs' | 'skills' | 'flow'> & Pick<Agent, 'origin'>

/** The agent's own typed inputs, then its packages' as far as there is room. The first of a name stands. */
export function publishedInputs({ inputs, skills, flow, origin }: Parts): Parameter[] {
  if (flow) return inputs
  const packages = skills.filter(isPackage)
  const hasOnePurpose = origin !== 'chat' && packages.length === 1 && !skills.some(isOperation)
  const declared = packages.flatMap((skill) => skill.inputs)

  const all = [...inputs, ...(hasOnePurpose ? declared : declared.map(loosened))]
  return all
    .filter(({ name }, index) => all.findIndex((first) => first.name === name) === index)
    .slice(0, limits.parametersPerSkill)
}
