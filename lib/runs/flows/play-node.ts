import type { Exit, FlowNode } from '../../agents/index.ts'
import { excerptOf } from '../brief.ts'
import { NodeFailure } from './node-failure.ts'
import { playApproval } from './nodes/approval.ts'
import { playAgent, playSkill } from './nodes/call.ts'
import { testCondition } from './nodes/condition.ts'
import { playConversation } from './nodes/conversation.ts'
import { playOrchestrator } from './nodes/orchestrator.ts'
import { playPanel } from './nodes/panel.ts'
import { playWait } from './nodes/wait.ts'
import type { KeyedErrand, Play, Scene } from './scene.ts'

function* policyOf(node: FlowNode, scene: Scene): Play<unknown> {
  switch (node.type) {
    case 'agent':
      return yield* playAgent(node, scene)
    case 'skill':
      return yield* playSkill(node, scene)
    case 'condition':
      return testCondition(node, scene)
    case 'approval':
      return yield* playApproval(node, scene)
    case 'wait':
      return yield* playWait(node, scene)
    case 'conversation':
      return yield* playConversation(node, scene)
    case 'orchestrator':
      return yield* playOrchestrator(node, scene)
    case 'panel':
      return yield* playPanel(node, scene)
  }
}

type NodeState =
  | { status: 'running' | 'waiting'; errands: KeyedErrand[] }
  | { status: 'succeeded'; output: unknown; exit: Exit }
  | { status: 'failed'; failure: NodeFailure }

const failureNotes: Partial<Record<Exit, string>> = { rejected: 'Rejected', timed_out: 'Timed out' }

const isIdle = ({ errand }: KeyedErrand) => errand.to === 'person' || errand.to === 'wait'

/** Takes a node as far as the known outcomes allow. */
export function playNode(node: FlowNode, scene: Scene): NodeState {
  try {
    const { done, value } = policyOf(node, scene).next()
    if (!done) return { status: value.every(isIdle) ? 'waiting' : 'running', errands: value }
    if (node.type !== 'condition') return { status: 'succeeded', output: value, exit: 'succeeded' }
    scene.progress.note = value ? 'True' : 'False'
    return { status: 'succeeded', output: value, exit: value ? 'succeeded' : 'false' }
  } catch (failure) {
    if (!(failure instanceof NodeFailure)) throw failure
    scene.progress.note = failureNotes[failure.exit] ?? excerptOf(failure.message)
    return { status: 'failed', failure }
  }
}
