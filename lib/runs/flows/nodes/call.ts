import type { NodeOf } from '../../../agents/index.ts'
import { placeholdersOf } from '../../../skills/index.ts'
import type { Errand } from '../../errand.ts'
import { fill, typedInput } from '../mapping.ts'
import { agentOf, attempt, endWith, type Play, type Scene } from '../scene.ts'

function* call(scene: Scene, label: string, errand: () => Errand): Play<unknown> {
  return endWith(scene, yield* attempt(scene, { key: 'run', label, errand }))
}

/** An input fills the task's placeholder of its name, the agent's typed input, or both. */
export function playAgent({ agentId, task = '', name }: NodeOf<'agent'>, scene: Scene) {
  const agent = agentOf(scene, agentId)
  return call(scene, name ?? agent.name, () => {
    const placeholders = placeholdersOf(task)
    const typed = [...scene.values].filter(
      ([input]) => !placeholders.has(input) || agent.inputs.some((field) => field.name === input),
    )
    const input = typedInput(typed, agent.inputs)
    return { to: 'agent', agentId, text: fill(task, scene.values), input }
  })
}

export function playSkill({ agentId, skill: name, ...node }: NodeOf<'skill'>, scene: Scene) {
  const skill = agentOf(scene, agentId).namedSkills.find((named) => named.name === name)
  return call(scene, node.name ?? skill?.displayName ?? name, () => {
    const input = typedInput(scene.values, skill?.parameters ?? [])
    return { to: 'skill', agentId, name, input }
  })
}
