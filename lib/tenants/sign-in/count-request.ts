import { $add, number, UpdateItemCommand } from 'dynamodb-toolbox'
import { conditionally, defineEntity, tenantPartition } from '../../aws/index.ts'
import { limits, RetinueError, sha256, type TenantId } from '../../kernel/index.ts'
import type { StoreDeps } from '../deps.ts'

const hourSeconds = 60 * 60

const counters = defineEntity('LinkRequests', { count: number(), ttl: number() })

/** Counts a request for a link in this hour of the clock, and refuses one too many. */
export async function countRequest(deps: StoreDeps, tenantId: TenantId, email: string) {
  const nowSeconds = Math.floor(deps.clock.now() / 1000)
  const hour = Math.floor(nowSeconds / hourSeconds)
  const endSeconds = (hour + 1) * hourSeconds

  const command = counters(deps.table)
    .build(UpdateItemCommand)
    .item({
      pk: tenantPartition(tenantId, 'LINKREQUESTS', sha256(email)),
      sk: String(hour),
      count: $add(1),
      ttl: endSeconds,
    })
    .options({
      condition: {
        or: [
          { attr: 'count', exists: false },
          { attr: 'count', lt: limits.signInLinksPerHour },
        ],
      },
    })
  if (await conditionally(() => command.send())) return

  const retryAfterSeconds = endSeconds - nowSeconds
  throw new RetinueError(
    'rate_limited',
    `Too many links were asked for. Use the latest mail, or try in ${Math.ceil(retryAfterSeconds / 60)} min.`,
    { retryAfterSeconds },
  )
}
