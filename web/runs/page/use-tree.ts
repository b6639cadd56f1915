import { useState } from 'react'
import type { TreeNode } from '../../../lib/runs/views/schema.ts'
import { api, type Reply } from '../../api/index.ts'
import { atOnceMs, type Pulse, useFollowed } from './use-followed.ts'

type TreePage = Reply<'GET /api/runs/:id/tree'>

/** `pages` are by their cursor. `attempt` is what they were read under. */
type Tree = { nodes: TreeNode[]; pages: Map<string, TreePage>; hasMore: boolean; attempt: string }

const pagesAtATime = 20
/** A chat's task goes on after its turn, and a cancelled run's children take a moment to stop. */
const outlivedPollMs = 3000

const isSettled = ({ items, next }: TreePage) =>
  next !== null && items.every(({ finishedAt }) => finishedAt)

/**
 * The runs below a run. A full page of ended runs is not read again until `attempt` changes, so
 * watching costs the same late in a long run as early.
 */
export function useTree(id: string, attempt: string, pulse: Pulse) {
  const [mostPages, setMostPages] = useState(pagesAtATime)

  async function read(known: Tree | undefined, signal: AbortSignal): Promise<Tree> {
    const pages = new Map<string, TreePage>()
    let cursor: string | null = ''
    while (cursor !== null && pages.size < mostPages) {
      const kept = known?.attempt === attempt ? known.pages.get(cursor) : undefined
      const page: TreePage =
        kept && isSettled(kept)
          ? kept
          : await api('GET /api/runs/:id/tree', { params: { id }, query: { cursor }, signal })
      pages.set(cursor, page)
      cursor = page.next
    }
    const nodes = [...pages.values()].flatMap(({ items }) => items)
    return { nodes, pages, hasMore: cursor !== null, attempt }
  }

  function soonerMs({ hasMore, pages, nodes }: Tree) {
    if (hasMore && pages.size < mostPages) return atOnceMs
    const isOutlived = !pulse.pollMs && nodes.some(({ finishedAt }) => !finishedAt)
    return isOutlived ? outlivedPollMs : undefined
  }

  const query = useFollowed(['tree', id], pulse, read, soonerMs)
  const isFull = query.data && query.data.pages.size >= mostPages
  const loadMore = () => setMostPages(mostPages + pagesAtATime)
  return { ...query, loadMore: isFull ? loadMore : undefined }
}
