import { callsOf } from '../../records/calls.ts'
import { withOffer } from '../tools/runnable-tools.ts'
import { snapshotOf, type Workspace } from '../workspace.ts'
import { spareBytes, spareBytesInRound } from './context.ts'
import { standingReplies, toolCallsIn } from './replies.ts'

const leastResultBytes = 200
/** What a result takes up beside its text. */
const framingBytes = 300

/** Results share the context evenly, so that none is lost whole. The child's run keeps all of it. */
export async function shareOfContext(workspace: Workspace, beside = ''): Promise<number> {
  const { deps, journal } = workspace
  const calls = callsOf(journal.steps)
  const asked = toolCallsIn(standingReplies(journal.steps).at(-1))
  const pending = asked.filter(({ id }) => calls.get(id)?.state !== 'answered')
  const snapshot = await withOffer(workspace, await snapshotOf(workspace))
  // A skill's earlier rounds are never condensed.
  const spare = (snapshot.skill ? spareBytes : spareBytesInRound)(deps.models, snapshot, journal)
  const share = Math.floor(spare / pending.length) - framingBytes - Buffer.byteLength(beside)
  return Math.max(leastResultBytes, share)
}
