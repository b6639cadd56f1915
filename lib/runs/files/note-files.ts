import type { WrittenFiles } from '../../threads/index.ts'
import type { Journal } from '../loop/journal.ts'

/** They are kept in the run's record, which has to stay small. The area's list has them all. */
const mostFiles = 10

/** A run's result names the files that were written for it, at any depth. */
export function noteFiles(journal: Journal, written: WrittenFiles = []): void {
  if (written.length === 0) return
  const earlier = journal.run.notes.files ?? []
  const kept = earlier.filter(({ path }) => !written.some((file) => file.path === path))
  journal.note({ files: [...kept, ...written].slice(-mostFiles) })
}
