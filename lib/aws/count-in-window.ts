import { $add, number, UpdateItemCommand } from 'dynamodb-toolbox'
import type { Clock } from '../kernel/index.ts'
import { defineEntity } from './define-entity.ts'
import type { MainTable } from './table.ts'
import { conditionally } from './write.ts'

const counters = defineEntity('RateCounter', { count: number(), ttl: number() })

type Rate = { partition: string; windowSeconds: number; most: number }

/** Counts one more in this window of the clock. If the window is full, says how long it lasts. */
export async function countInWindow(
  deps: { table: MainTable; clock: Clock },
  { partition, windowSeconds, most }: Rate,
): Promise<{ retryAfterSeconds: number } | undefined> {
  const nowSeconds = Math.floor(deps.clock.now() / 1000)
  const window = Math.floor(nowSeconds / windowSeconds)
  const endSeconds = (window + 1) * windowSeconds

  const command = counters(deps.table)
    .build(UpdateItemCommand)
    .item({ pk: partition, sk: String(window), count: $add(1), ttl: endSeconds })
    .options({
      condition: {
        or: [
          { attr: 'count', exists: false },
          { attr: 'count', lt: most },
        ],
      },
    })
  if (await conditionally(() => command.send())) return undefined
  return { retryAfterSeconds: endSeconds - nowSeconds }
}
