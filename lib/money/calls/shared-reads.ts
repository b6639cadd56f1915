import { LRUCache } from 'lru-cache'
import type { MainTable } from '../../aws/index.ts'

let readsBegun = 0

/** A moment, after which a read must have begun to be worth sharing. */
export const markNow = () => readsBegun

/**
 * Lets the calls that wait in one process share their reads of a thing, so that the table's load
 * does not grow with their number. Nobody gets a read that began before their mark.
 */
export function sharedReads<Value>() {
  type Read = { number: number; value: Promise<Value>; isDone: boolean }
  const byTable = new WeakMap<MainTable, LRUCache<string, Read>>()

  return async (table: MainTable, key: string, mark: number, read: () => Promise<Value>) => {
    const latest = byTable.get(table) ?? new LRUCache<string, Read>({ max: 1000 })
    byTable.set(table, latest)

    // All who arrive during a read share the next one.
    const underWay = latest.get(key)
    if (underWay && !underWay.isDone && underWay.number <= mark)
      await Promise.allSettled([underWay.value])
    const last = latest.get(key)
    if (last && last.number > mark) return last.value

    const begun = { number: ++readsBegun, value: read(), isDone: false }
    latest.set(key, begun)
    try {
      return await begun.value
    } finally {
      begun.isDone = true
    }
  }
}
