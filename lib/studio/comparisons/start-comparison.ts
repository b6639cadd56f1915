import { requireAgentForTrial } from '../../agents/index.ts'
import { type Actor, RetinueError, requireRight } from '../../kernel/index.ts'
import { modelsUnder } from '../../models/index.ts'
import { readTerms } from '../../money/index.ts'
import { type RunDeps, startBatch } from '../../runs/index.ts'
import {
  eachCase,
  listCases,
  type Operation,
  requireSkill,
  type SkillInput,
} from '../../skills/index.ts'
import { modelOf } from '../trials/model-of.ts'
import { requireOffered } from '../trials/require-offered.ts'
import { requireComparable } from './access.ts'
import type { Side, StartComparisonInput } from './schema.ts'
import { type ComparedCase, comparisonIdOf, putComparison, trialKeyOf } from './store.ts'

/** A case outlives the parameters that it was written for. A version gets those that it has. */
function fitTo({ parameters }: Operation, input: SkillInput) {
  const takes = (key: string) => parameters.some(({ name }) => name === key)
  return {
    input: Object.fromEntries(Object.entries(input).filter(([key]) => takes(key))),
    ignored: Object.keys(input).filter((key) => !takes(key)),
  }
}

const describeSide = ({ version, model }: Side) => `version ${version} on ${model}`

function upgradePathOf(skillId: string, [left, right]: [Side, Side], agentId: string | undefined) {
  const query = new URLSearchParams({
    ...(agentId && { agent: agentId }),
    ...{ from: String(left.version), fromModel: left.model },
    ...{ to: String(right.version), toModel: right.model },
  })
  return `/skills/${skillId}/upgrade?${query}`
}

/** Runs every case on both sides, as a job that goes on whatever becomes of the request. */
export async function startComparison(
  deps: RunDeps,
  actor: Actor,
  request: StartComparisonInput & { skillId: string; idempotencyKey?: string },
) {
  requireRight(actor, 'use')
  const { skillId, agentId, maxCostUsd } = request
  const { head, owner } = await requireComparable(deps, actor, skillId)
  const agent = await requireAgentForTrial(deps, actor, agentId)
  const models = modelsUnder(deps.models, await readTerms(deps, actor.tenantId))
  const hasCases = (await listCases(deps, actor, skillId)).items.length > 0

  async function skillOn(side: 0 | 1) {
    const { version, model } = request.sides[side]
    const { skill } = await requireSkill(deps, actor, skillId, version)
    if (skill.kind !== 'operation' || !hasCases) {
      const wayOut = skill.kind === 'operation' ? 'Add one first.' : 'Only operations have any.'
      throw new RetinueError('wrong_status', `${head.name} has no cases to run. ${wayOut}`)
    }
    const wanted = model ?? modelOf(models, agent, skill)
    return { ...skill, model: requireOffered(models, `sides.${side}.model`, wanted) }
  }
  const [left, right] = [await skillOn(0), await skillOn(1)]
  const sideOf = ({ version, model }: Side) => ({ version, model })
  const sides: [Side, Side] = [sideOf(left), sideOf(right)]

  const cases: ComparedCase[] = []
  const trialsOf = async function* (examples: ReturnType<typeof eachCase>) {
    for await (const { id, name, assertions, input } of examples) {
      const [old, next] = [fitTo(left, input), fitTo(right, input)]
      cases.push({ id, name, assertions, ignored: [old.ignored, next.ignored] })
      const labelOn = (side: Side) => `${name}, ${describeSide(side)}`
      yield { key: trialKeyOf(id, 0), label: labelOn(left), skill: 0, input: old.input }
      yield { key: trialKeyOf(id, 1), label: labelOn(right), skill: 1, input: next.input }
    }
  }

  const run = await startBatch(deps, actor, {
    ...{ agent, request, maxCostUsd, skills: [left, right] },
    name: `Comparison of ${head.name}`,
    text: `Run the cases of ${head.name}: ${sides.map(describeSide).join(' beside ')}.`,
    page: upgradePathOf(skillId, sides, agentId),
    trials: trialsOf(eachCase(deps, actor, head)),
    async writesFor({ id: runId, createdAt }) {
      const id = comparisonIdOf({ id: runId, createdAt })
      const record = { id, runId, principalId: actor.id, createdAt, sides }
      return [await putComparison(deps, owner, { ...record, cases, caseCount: cases.length })]
    },
  })
  return { id: comparisonIdOf(run), runId: run.id }
}
