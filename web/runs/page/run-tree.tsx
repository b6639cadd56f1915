import { ChevronDown, ChevronRight } from 'lucide-react'
import { useState } from 'react'
import { Link } from 'wouter'
import type { TreeNode } from '../../../lib/runs/views/schema.ts'
import { previewOf } from '../../markdown/preview-of.ts'
import { IconButton } from '../../ui/index.ts'
import { kindIcons, phaseOfNode } from '../run-looks.ts'
import { BusyRow, describeMore, MoreRow, moreRows } from './foot-rows.tsx'
import { type Axis, spanOf } from './span.ts'
import { PhaseMark, Waterfall, WaterfallCells } from './waterfall.tsx'

type Shared = { byParent: Map<string | null, TreeNode[]>; axis: Axis }

const firstRows = 20
/** A larger tree starts with only its first level open. */
const mostRunsOpen = 60

const needsAttention = ({ status }: TreeNode) => /running|waiting|failed/.test(status)

/** A skill's task is its prompt, whose start is the same each time. */
function noteOf({ kind, name, label, excerpt }: TreeNode): string {
  if (kind === 'skill' || kind === 'wait') return ''
  const task = previewOf(excerpt)
  return label && label !== name ? `${name}: ${task}` : task
}

type BranchProps = Shared & { depth: number; startsOpen: boolean }

function Branch({ node, ...props }: BranchProps & { node: TreeNode }) {
  const { byParent, axis, depth, startsOpen } = props
  const [chosen, setChosen] = useState<boolean>()
  const isOpen = chosen ?? startsOpen
  const hasChildren = byParent.has(node.id)
  const title = node.label ?? node.name
  const Icon = kindIcons[node.kind]
  const phase = phaseOfNode(node)

  return (
    <li>
      <div className="waterfall-row">
        <span className="waterfall-name" style={{ paddingInlineStart: `${depth * 1.1}rem` }}>
          <span className="tree-fold">
            {hasChildren && (
              <IconButton
                icon={isOpen ? ChevronDown : ChevronRight}
                label={`Runs below ${title}`}
                size="small"
                aria-expanded={isOpen}
                onClick={() => setChosen(!isOpen)}
              />
            )}
          </span>
          <Icon />
          <Link href={`/runs/${node.id}`} className="truncate">
            {title}
          </Link>
          <span className="muted truncate">{noteOf(node)}</span>
          <PhaseMark phase={phase} />
        </span>
        <WaterfallCells axis={axis} span={spanOf(node)} phase={phase} costUsd={node.costUsd} />
      </div>
      {hasChildren && isOpen && <Level {...props} parentId={node.id} depth={depth + 1} />}
    </li>
  )
}

/** Its first runs, and of the rest those that are at work or have failed. */
function Level({ parentId, ...props }: BranchProps & { parentId: string }) {
  const [mostRows, setMostRows] = useState(firstRows)
  const nodes = props.byParent.get(parentId) ?? []
  const urgent = nodes.slice(mostRows).filter(needsAttention).slice(0, firstRows)
  const shown = [...nodes.slice(0, mostRows), ...urgent]
  const hidden = nodes.length - shown.length
  return (
    <ul>
      {shown.map((node) => (
        <Branch key={node.id} node={node} {...props} />
      ))}
      {hidden > 0 && (
        <MoreRow onClick={() => setMostRows(mostRows + moreRows)}>
          {describeMore(hidden, 'run')}
        </MoreRow>
      )}
    </ul>
  )
}

type Props = { runId: string; nodes: TreeNode[]; axis: Axis; hasMore: boolean; loadMore?(): void }

export function RunTree({ runId, nodes, axis, hasMore, loadMore }: Props) {
  const byParent: Shared['byParent'] = new Map()
  for (const node of nodes) {
    const siblings = byParent.get(node.parentId) ?? []
    siblings.push(node)
    byParent.set(node.parentId, siblings)
  }
  const startsOpen = nodes.length <= mostRunsOpen
  return (
    <Waterfall axis={axis}>
      <Level parentId={runId} depth={0} {...{ byParent, axis, startsOpen }} />
      {hasMore && (
        <ul>
          {loadMore ? (
            <MoreRow onClick={loadMore}>Load later runs</MoreRow>
          ) : (
            <BusyRow>Loading later runs…</BusyRow>
          )}
        </ul>
      )}
    </Waterfall>
  )
}
