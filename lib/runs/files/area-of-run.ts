import type { Run } from '../records/run.ts'

/** A whole tree shares one area: that of its thread, or its root's own. */
export const areaIdOf = (root: Run) => root.turn?.threadId ?? root.id
