import { isDeepStrictEqual } from 'node:util'
import type { Skill } from '../../skills/index.ts'
import { Delegate } from '../delegation/schema.ts'
import { publishedInputs } from '../packages/published-inputs.ts'
import { type Agent, type AgentDefinition, AgentFields, type DeployedAgent } from '../schema.ts'

type Live = Pick<DeployedAgent, 'origin' | 'definition'>

/** A definition publishes its packages' inputs after its own. */
function ownInputsOf({ origin, definition }: Live) {
  const lent = publishedInputs({ ...definition, origin, inputs: [] })
  return definition.inputs.filter((input) => !lent.some((one) => isSame(one, input)))
}

/** What was stored has lost its undefined fields. */
const isSame = (a: unknown, b: unknown) =>
  isDeepStrictEqual(JSON.parse(JSON.stringify(a)), JSON.parse(JSON.stringify(b)))

/** The definition with this version of one of its skills, and no other change. */
export function withVersion(agent: Live, skill: Skill): AgentDefinition {
  const { origin, definition } = agent
  const skills = definition.skills.map((own) => (own.id === skill.id ? skill : own))
  const inputs = publishedInputs({ ...definition, origin, inputs: ownInputsOf(agent), skills })
  return { ...definition, skills, inputs }
}

/** Whether deploying the draft would change anything. */
export function differs(draft: Agent, live: AgentDefinition): boolean {
  const pinsOf = ({ skills }: Agent | AgentDefinition) =>
    skills.map(({ id, version }) => [id, version])
  const delegates = live.flow ? [] : live.delegates.map((edge) => Delegate.strip().parse(edge))
  const inputs = ownInputsOf({ origin: draft.origin, definition: live })
  return !isSame(
    [AgentFields.parse(draft), pinsOf(draft)],
    [AgentFields.parse({ ...live, delegates, inputs }), pinsOf(live)],
  )
}
