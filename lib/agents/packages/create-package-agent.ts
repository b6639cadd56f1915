import { type Actor, invalidInput, limits, requireRight } from '../../kernel/index.ts'
import { type Package, requirePackage } from '../../skills/index.ts'
import { checkDeployment } from '../deployments/check-deployment.ts'
import { deployAgent } from '../deployments/deploy-agent.ts'
import type { CheckingDeps } from '../deps.ts'
import { blankDraft, createAgent } from '../drafts/create-agent.ts'
import { pinSkill, refuseIfPersonal } from '../pins/pin-skill.ts'
import type { Agent } from '../schema.ts'
import { refuseUndeclared, type SealingDeps, setVariables } from './edit-variables.ts'
import type { PackageAgentInput, Values } from './schema.ts'
import { missingVariables } from './variable-states.ts'

const usualFields = ({ name, displayName, description }: Package) => ({
  name: displayName ?? name,
  description: description.length <= limits.descriptionChars ? description : '',
  instructions: `Your work is the skill ${name}. Load it before you start on a request, and follow it.`,
})

function checkValues(skill: Package, values: Values): void {
  refuseUndeclared(skill, values)
  const given = new Map(Object.entries(values))
  const states = skill.variables.map((variable) => ({
    ...variable,
    isSet: Boolean(given.get(variable.name)?.trim()),
  }))
  const missing = missingVariables(skill.name, states)
  if (missing.length > 0) throw invalidInput(missing)
}

/** A deployed agent around one package. All is checked first, so that a refusal leaves no draft. */
export async function createPackageAgent(
  deps: CheckingDeps & SealingDeps,
  actor: Actor,
  skillId: string,
  { version, variables, audience, ...given }: PackageAgentInput,
): Promise<Agent> {
  requireRight(actor, 'build')
  const { head, skill } = await requirePackage(deps, actor, skillId, version)
  refuseIfPersonal(head)
  checkValues(skill, variables)
  const fields = { ...usualFields(skill), ...given }
  const intended = { ...blankDraft(deps, actor, fields.name), ...fields }
  await checkDeployment(deps, actor, intended, audience)

  const { id: agentId } = await createAgent(deps, actor, fields)
  await pinSkill(deps, actor, agentId, { skillId, version: skill.version })
  if (Object.keys(variables).length > 0) {
    await setVariables(deps, actor, { agentId, skillId }, { values: variables })
  }
  return deployAgent(deps, actor, agentId, audience)
}
