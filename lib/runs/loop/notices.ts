import type { Outcome } from '../records/step.ts'
import type { Journal } from './journal.ts'

/** They are kept in the run's record, which has to stay small. */
const mostNotices = 20

/** What whoever uses a child's result must know. Code passes it on, as a model might not. */
export function noticesOf({ name }: { name: string }, outcome: Outcome): string[] {
  if (outcome.status !== 'succeeded') return []
  const cut = `${name} stopped at the model's output cap, so its result is not whole.`
  return [...(outcome.notices ?? []), ...(outcome.truncated ? [cut] : [])]
}

/** To follow a result that a model is given. */
export const showNotices = (notices: string[]) =>
  notices.map((notice) => `\n\n[Notice: ${notice}]`).join('')

export function addNotices(journal: Journal, notices: string[]): void {
  if (notices.length === 0) return
  const all = new Set([...(journal.run.notes.notices ?? []), ...notices])
  journal.note({ notices: [...all].slice(0, mostNotices) })
}
