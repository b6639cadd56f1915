import type { MainTable } from '../../aws/index.ts'
import type { Run } from '../records/run.ts'
import { findRun } from '../records/run-store.ts'

/** A whole tree shares one area: that of its thread, or its root's own. */
export async function areaIdOf(table: MainTable, run: Run): Promise<string> {
  const [rootId] = run.path
  const root =
    rootId === run.id ? run : await findRun(table, { tenantId: run.tenantId, id: rootId })
  return root?.turn?.threadId ?? rootId
}
