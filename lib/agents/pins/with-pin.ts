import { invalidInput, limits, RetinueError } from '../../kernel/index.ts'
import { type SkillPin, skillToolName } from '../../skills/index.ts'

/** The pins with this one added, or put in the place of the skill `replacedId`. */
export function withPin(pins: SkillPin[], skill: SkillPin, replacedId = skill.id): SkillPin[] {
  const pin = { id: skill.id, name: skill.name, version: skill.version }
  const index = pins.findIndex(({ id }) => id === replacedId)
  if (index >= 0) return pins.with(index, { ...pins[index], ...pin })

  const twin = pins.find(({ name }) => skillToolName(name) === skillToolName(pin.name))
  if (twin) {
    const message = `A model could not tell this from ${twin.name}. Choose another name, or take that skill off the agent.`
    throw invalidInput([{ field: 'name', message }])
  }
  if (pins.length >= limits.skillsPerAgent) {
    const detail = `An agent may have ${limits.skillsPerAgent} skills at most.`
    throw new RetinueError('too_large', detail)
  }
  return [...pins, pin]
}
