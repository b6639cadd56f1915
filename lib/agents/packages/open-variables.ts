import { unseal } from '../../aws/index.ts'
import type { OpenVariables, Variable } from '../../skills/index.ts'
import { ownerOfValue, readValues } from './variable-store.ts'

/** What one package's scripts find in their environment. A variable with no value is left out. */
export const openVariables: OpenVariables = async (deps, { actor, agent }, skill) => {
  if (!agent || skill.variables.length === 0) return { variables: {}, secrets: [] }
  const ref = { tenantId: actor.tenantId, agentId: agent.id, skillId: skill.id }
  const { values } = await readValues(deps.table, ref)

  async function open({ name, secret, default: usual }: Variable) {
    const { plain, sealed } = values.find((value) => value.name === name) ?? {}
    const text = secret
      ? sealed && (await unseal(deps.vault, ownerOfValue(ref, name), sealed))
      : (plain ?? usual)
    return text ? [{ name, text, secret }] : []
  }

  const opened = (await Promise.all(skill.variables.map(open))).flat()
  return {
    variables: Object.fromEntries(opened.map(({ name, text }) => [name, text])),
    secrets: opened.filter(({ secret }) => secret).map(({ text }) => text),
  }
}
