import './timeline.css'
import { useMemo, useState } from 'react'
import type { RunState, StepView, TreeNode } from '../../../lib/runs/views/schema.ts'
import { Loaded, Section } from '../../ui/index.ts'
import { BusyRow, describeMore, MoreRow, moreRows } from '../page/foot-rows.tsx'
import type { Axis } from '../page/span.ts'
import type { Pulse } from '../page/use-followed.ts'
import { Waterfall } from '../page/waterfall.tsx'
import { type Entry, entriesOf } from './entries-of.ts'
import { TimelineRow } from './timeline-row.tsx'
import { useSteps } from './use-steps.ts'

type Props = { state: RunState; nodes: TreeNode[]; axis: Axis }

const rowsAtEachEnd = 25

/** A long run shows how it began and where it is now, with the middle folded away. */
function Rows({ state, nodes, axis, steps }: Props & { steps: StepView[] }) {
  const [firstRows, setFirstRows] = useState(rowsAtEachEnd)
  const entries = useMemo(() => entriesOf(steps), [steps])
  const nodesById = useMemo(() => new Map(nodes.map((node) => [node.id, node])), [nodes])
  const hidden = Math.max(0, entries.length - firstRows - rowsAtEachEnd)

  const rowOf = (entry: Entry) => (
    <TimelineRow
      key={entry.index}
      runId={state.id}
      entry={entry}
      node={entry.child && nodesById.get(entry.child.runId)}
      axis={axis}
    />
  )
  return (
    <>
      {entries.slice(0, firstRows).map(rowOf)}
      {hidden > 0 && (
        <MoreRow onClick={() => setFirstRows(firstRows + moreRows)}>
          {describeMore(hidden, 'step')}
        </MoreRow>
      )}
      {entries.slice(firstRows + hidden).map(rowOf)}
    </>
  )
}

export function Timeline({ pulse, ...props }: Props & { pulse: Pulse }) {
  const { id, status } = props.state
  const query = useSteps(id, pulse)
  const { loadMore } = query
  return (
    <Section title="Timeline" description="Its own steps. Open one for its input and output.">
      <Loaded query={query}>
        {({ steps, hasMore }) => (
          <Waterfall axis={props.axis}>
            <ol>
              <Rows {...props} steps={steps} />
              {loadMore && <MoreRow onClick={loadMore}>Load later steps</MoreRow>}
              {hasMore && !loadMore && <BusyRow>Loading later steps…</BusyRow>}
              {!hasMore && status === 'running' && <BusyRow>Working…</BusyRow>}
            </ol>
          </Waterfall>
        )}
      </Loaded>
    </Section>
  )
}
