import { requireDelegate } from '../../../agents/index.ts'
import { unstash } from '../../../aws/index.ts'
import { modelsUnder } from '../../../models/index.ts'
import { fillPrompt, SkillInput } from '../../../skills/index.ts'
import type { Activity } from '../../../threads/index.ts'
import { briefFor } from '../../brief.ts'
import { planSkillCall } from '../../check-input.ts'
import type { Errand } from '../../errand.ts'
import type { RunPlan } from '../../prepare-run.ts'
import type { Run } from '../../records/run.ts'
import { snapshotOfAgent, snapshotOfSkill } from '../../records/snapshot.ts'
import { snapshotOf, takeClearance, type Workspace } from '../workspace.ts'

export type ChildPlan = Pick<RunPlan, 'snapshot' | 'input'> &
  Pick<Run, 'chain'> & { kind: Activity['kind'] }

type Delegation = Extract<Errand, { agentId: string }>

async function planDelegation(workspace: Workspace, errand: Delegation): Promise<ChildPlan> {
  const { deps, journal } = workspace
  const { actor, terms } = await takeClearance(workspace)
  const models = modelsUnder(deps.models, terms)
  const agent = await requireDelegate(deps, actor, journal.run.chain, errand.agentId)
  const chain = [...journal.run.chain, { id: agent.id, name: agent.definition.name }]

  if (errand.to === 'skill') {
    return { kind: 'skill', chain, ...planSkillCall(models, agent, errand, 'agent') }
  }
  const input = briefFor(agent.definition, errand.text, errand.input)
  return { kind: 'immediate', chain, snapshot: snapshotOfAgent(models, agent), input }
}

/** The run that would carry out an errand, once its input and the caller's rights are checked. */
export async function planChild(workspace: Workspace, errand: Errand): Promise<ChildPlan> {
  const snapshot = await snapshotOf(workspace)
  const { chain } = workspace.journal.run
  switch (errand.to) {
    case 'agent':
    case 'skill':
      return planDelegation(workspace, errand)
    case 'model': {
      const input = { text: fillPrompt(errand.skill, errand.input) }
      return { kind: 'skill', chain, snapshot: snapshotOfSkill(snapshot, errand.skill), input }
    }
    case 'trial': {
      const { deps, journal } = workspace
      const input = await unstash(deps.blobs, journal.run.tenantId, errand.input, SkillInput)
      return planChild(workspace, { to: 'model', skill: errand.skill, input })
    }
    case 'person':
      return {
        kind: 'request',
        chain,
        snapshot,
        input: { text: errand.text, question: errand.question },
      }
    case 'wait':
      return { kind: 'wait', chain, snapshot, input: { text: '', wait: errand.wait } }
  }
}
