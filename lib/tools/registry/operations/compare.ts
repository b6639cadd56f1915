import { derivedId } from '../../../kernel/index.ts'
import type { ChangeSummary } from './schema.ts'
import type { Outline, Settings } from './store.ts'

export type Difference<Item extends Outline = Outline> = ChangeSummary & {
  changeId: string
  before: Item | null
  after: Item | null
}

function typeOf(before: Outline | null, after: Outline | null) {
  if (!before) return 'added'
  return after ? 'changed' : 'removed'
}

/** What it takes to get from one list of operations to the next, in the order of their names. */
export function compareOperations<Item extends Outline>(old: Item[], next: Item[]) {
  const byName = (items: Item[]) => new Map(items.map((item) => [item.name, item]))
  const [befores, afters] = [byName(old), byName(next)]

  return [...byName([...old, ...next])]
    .flatMap(([name, { title }]): Difference<Item>[] => {
      const [before, after] = [befores.get(name) ?? null, afters.get(name) ?? null]
      if (before?.digest === after?.digest) return []
      const changeId = derivedId('chg', name, before?.digest ?? '', after?.digest ?? '')
      return [{ name, title, type: typeOf(before, after), changeId, before, after }]
    })
    .sort((one, other) => (one.name < other.name ? -1 : 1))
}

/** An admin's word that an operation only reads does not cover it once it says that it writes. */
export function settingsAfter(settings: Settings, differences: Difference[]): Settings {
  const kept = new Map(settings)
  for (const { name, before, after } of differences) {
    const setting = kept.get(name)
    if (!after) kept.delete(name)
    else if (setting && after.writes && !before?.writes && setting.writes === false) {
      kept.set(name, { ...setting, writes: undefined })
    }
  }
  return kept
}
