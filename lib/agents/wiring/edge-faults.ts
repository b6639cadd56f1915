import { type FieldError, hasCode } from '../../kernel/index.ts'
import { type Parameter, readArguments } from '../../skills/index.ts'
import { toolsAlong } from '../delegation/list-tools.ts'
import type { Delegate } from '../delegation/schema.ts'
import { takesTask } from '../flows/takes-task.ts'
import type { Callee } from './read-wiring.ts'

function* skillFaults(edge: Delegate, callee: Callee): Generator<FieldError> {
  if (!edge.freeForm && edge.skills.length === 0) {
    const message = `Nothing may be asked of ${callee.name}. Allow free-form tasks or a skill.`
    yield { field: 'freeForm', message }
  }
  for (const [index, name] of edge.skills.entries()) {
    const field = `skills.${index}`
    const skill = callee.skills.find((candidate) => candidate.name === name)
    if (!skill) {
      const where = callee.deployed ? `The deployed version of ${callee.name}` : callee.name
      yield { field, message: `${where} has no skill ${name}.` }
    } else if (skill.invocableBy === 'user') {
      yield { field, message: `${callee.name} lets only people run ${name}.` }
    }
  }
}

/** What a call with this value would be told, by the check that every call gets. */
export function misfit(parameter: Parameter, value: unknown): string | undefined {
  try {
    readArguments({ name: parameter.name, parameters: [parameter] }, { [parameter.name]: value })
    return undefined
  } catch (error) {
    if (!hasCode(error, 'invalid_input')) throw error
    return error.fields?.[0]?.message
  }
}

function* fixedValueFaults(edge: Delegate, callee: Callee): Generator<FieldError> {
  const named = callee.skills.filter(({ name }) => edge.skills.includes(name))
  const typed = [
    ...(edge.freeForm ? callee.inputs : []),
    ...named.flatMap(({ parameters }) => parameters),
  ]
  const hasTaskToCarryIt = edge.freeForm && takesTask(callee)

  for (const [name, value] of Object.entries(edge.parameters)) {
    const field = `parameters.${name}`
    const takers = typed.filter((parameter) => parameter.name === name)
    const reason = takers.map((parameter) => misfit(parameter, value)).find(Boolean)
    if (reason) {
      yield { field, message: `The fixed ${name} does not suit ${callee.name}. ${reason}` }
    } else if (takers.length === 0 && !hasTaskToCarryIt) {
      yield { field, message: `Nothing that is asked of ${callee.name} takes ${name}. Remove it.` }
    }
  }
}

function* toolFaults({ tools }: Delegate, callee: Callee): Generator<FieldError> {
  if (tools && callee.flow) {
    yield { field: 'tools', message: `${callee.name} is a flow, so it has no tools to restrict.` }
    return
  }
  for (const [index, tool] of (tools ?? []).entries()) {
    if (callee.toolNames.includes(tool)) continue
    yield { field: `tools.${index}`, message: `${callee.name} has no tool ${tool}.` }
  }
}

/** Long names are shortened, so even different skills could meet in one tool name. */
function* toolNameFaults(edge: Delegate, callee: Callee, taken: Set<string>) {
  for (const { name, label } of toolsAlong({ ...edge, slug: callee.slug, name: callee.name })) {
    if (taken.has(name)) {
      const message = `“${label}” would be a second tool named ${name}. List each skill once.`
      yield { field: 'skills', message }
    }
    taken.add(name)
  }
}

/** What would make any of an agent's edges fail, or mean less than it says. */
export function edgeFaults(edges: Delegate[], callees: Map<string, Callee>): FieldError[] {
  const toolNames = new Set<string>()

  return edges.flatMap((edge, index) => {
    const callee = callees.get(edge.agentId)
    if (!callee) return []

    const isRepeat = edges.findIndex(({ agentId }) => agentId === edge.agentId) < index
    const faults = isRepeat
      ? [{ field: 'agentId', message: `${callee.name} is listed twice.` }]
      : [
          ...skillFaults(edge, callee),
          ...fixedValueFaults(edge, callee),
          ...toolFaults(edge, callee),
          ...toolNameFaults(edge, callee, toolNames),
        ]
    return faults.map(({ field, message }) => ({ field: `delegates.${index}.${field}`, message }))
  })
}
