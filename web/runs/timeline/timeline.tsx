import './timeline.css'
import { useMemo, useState } from 'react'
import type { RunState, StepView, TreeNode } from '../../../lib/runs/views/schema.ts'
import { Button, countOf, Loaded, Section, Spinner } from '../../ui/index.ts'
import type { Axis } from '../page/span.ts'
import type { Pulse } from '../page/use-followed.ts'
import { Waterfall } from '../page/waterfall.tsx'
import { type Entry, entriesOf } from './entries-of.ts'
import { TimelineRow } from './timeline-row.tsx'
import { useSteps } from './use-steps.ts'

type Props = { state: RunState; nodes: TreeNode[]; axis: Axis }

const rowsAtEachEnd = 25
const moreRows = 200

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
        <li className="load-more">
          <Button size="small" variant="ghost" onClick={() => setFirstRows(firstRows + moreRows)}>
            Show {hidden > moreRows && `${moreRows} of `}
            {countOf(hidden, 'more step')}
          </Button>
        </li>
      )}
      {entries.slice(firstRows + hidden).map(rowOf)}
    </>
  )
}

const Busy = ({ children }: { children: string }) => (
  <li className="waterfall-row">
    <span className="waterfall-name muted">
      <Spinner /> {children}
    </span>
  </li>
)

export function Timeline({ pulse, ...props }: Props & { pulse: Pulse }) {
  const { id, status } = props.state
  const query = useSteps(id, pulse)
  const { loadMore } = query
  const actions = loadMore && (
    <Button size="small" onClick={loadMore}>
      Load later steps
    </Button>
  )
  return (
    <Section
      title="Timeline"
      description="Its own steps. Open one for its input and output."
      actions={actions}
    >
      <Loaded query={query}>
        {({ steps, hasMore }) => (
          <Waterfall axis={props.axis}>
            <ol>
              <Rows {...props} steps={steps} />
              {hasMore && !loadMore && <Busy>Loading later steps…</Busy>}
              {!hasMore && status === 'running' && <Busy>Working…</Busy>}
            </ol>
          </Waterfall>
        )}
      </Loaded>
    </Section>
  )
}
