import { Circle, CircleCheck, CircleSlash } from 'lucide-react'
import type { NodeProgress, Plan } from '../../../lib/runs/flows/schema.ts'
import { countOf, Section } from '../../ui/index.ts'
import { FlowRemarks } from './flow-remarks.tsx'
import { PhaseMark } from './waterfall.tsx'

function PlanProgress({ plan, name }: { plan: Plan; name: string }) {
  const { steps, delegations, maxDelegations, revisions, note } = plan
  const done = steps.filter((step) => step.done).length
  const facts = [
    `${done} of ${countOf(steps.length, 'step')} done`,
    `${delegations} of at most ${countOf(maxDelegations, 'delegation')}`,
    revisions > 0 && `planned ${revisions + 1} times`,
  ]
  return (
    <div className="plan">
      <progress aria-label={`Progress of ${name}`} value={done} max={Math.max(steps.length, 1)} />
      <p className="muted small">{facts.filter(Boolean).join(' · ')}</p>
      <ol aria-label={`Plan of ${name}`}>
        {steps.map(({ text, done }, at) => (
          <li key={at} data-done={done}>
            {done ? <CircleCheck role="img" aria-label="Done" /> : <Circle />}
            <span>{text}</span>
          </li>
        ))}
      </ol>
      {note && <p className="muted small">Its last judgement: {note}</p>}
    </div>
  )
}

function NodeMark({ status, isPaused }: Pick<NodeProgress, 'status'> & { isPaused: boolean }) {
  if (status === 'pending') return <Circle role="img" aria-label="Not started" />
  if (status === 'skipped' || status === 'stopped') return <CircleSlash />
  return <PhaseMark phase={status === 'running' && isPaused ? 'paused' : status} />
}

const notes: Partial<Record<NodeProgress['status'], string>> = {
  skipped: 'Skipped',
  stopped: 'Stopped',
}

export function FlowProgress({ nodes, isPaused }: { nodes: NodeProgress[]; isPaused: boolean }) {
  const taken = nodes.filter(({ status }) => status !== 'skipped')
  const done = taken.filter(({ status }) => status === 'succeeded')
  return (
    <Section title="Flow" description={`${done.length} of ${countOf(taken.length, 'node')} done`}>
      <ol className="card flow-progress">
        {nodes.map((node) => (
          <li key={node.id} data-status={node.status}>
            <NodeMark status={node.status} isPaused={isPaused} />
            <p>
              <strong>{node.name}</strong>
              <span className="muted small">{notes[node.status] ?? node.note}</span>
            </p>
            {node.plan && <PlanProgress plan={node.plan} name={node.name} />}
            {node.remarks.length > 0 && <FlowRemarks remarks={node.remarks} name={node.name} />}
          </li>
        ))}
      </ol>
    </Section>
  )
}
