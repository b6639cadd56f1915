import * as z from 'zod'
import { parseInput } from '../../../kernel/index.ts'
import type { SkillInput } from '../../../skills/index.ts'
import { searchTools, type Tool } from '../../../tools/index.ts'
import { excerptOf } from '../../brief.ts'
import type { Snapshot } from '../../records/snapshot.ts'
import { isSearchable, newestWithin, offerBytesFor } from '../../tools/offer.ts'
import { clearedSnapshotOf } from '../cleared-snapshot.ts'
import type { Workspace } from '../workspace.ts'
import { loadedToolsOf, runnableToolsOf } from './runnable-tools.ts'

const loadedBySearch = 5

const Arguments = z.object({ query: z.string().trim().min(1).max(500) })

/** Makes these the newest of the loaded tools, the first of them the last to go. Gives those that fit. */
export async function loadTools(workspace: Workspace, snapshot: Snapshot, wanted: Tool[]) {
  const { deps, journal } = workspace
  const tools = await runnableToolsOf(workspace, snapshot)
  const earlier = (loadedToolsOf(workspace) ?? [])
    .flatMap((name) => tools.find((tool) => tool.name === name) ?? [])
    .filter((tool) => !wanted.includes(tool))
  const roomBytes = offerBytesFor(deps.models, snapshot.modelId)
  const kept = newestWithin([...earlier, ...[...wanted].reverse()], roomBytes)
  // The note commits with the call's result, so any process offers them from the next step on.
  journal.note({ loadedTools: kept.map(({ name }) => name) })
  return wanted.filter((tool) => kept.includes(tool))
}

export async function answerSearch(workspace: Workspace, args: SkillInput): Promise<string> {
  const { query } = parseInput(Arguments, args)
  const snapshot = await clearedSnapshotOf(workspace)
  const searchable = (await runnableToolsOf(workspace, snapshot)).filter(isSearchable)
  const found = await searchTools(searchable, query, loadedBySearch)
  if (found.length === 0) return 'No tool matches. Try other words, such as the thing to act on.'

  const loaded = await loadTools(workspace, snapshot, found)
  return [
    'These are loaded, and you can call them now. If none fits, search with other words.',
    ...loaded.map(
      ({ name, title, description }) => `- ${name}: ${excerptOf(description || title)}`,
    ),
  ].join('\n')
}
