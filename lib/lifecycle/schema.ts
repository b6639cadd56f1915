import * as z from 'zod'
import { Key } from '../tenants/schema.ts'

const OwnedAgent = z.object({ id: z.string(), name: z.string(), deployed: z.boolean() })
const OwnedTrigger = z.object({
  id: z.string(),
  name: z.string(),
  type: z.enum(['schedule', 'webhook']),
})

/** What someone owns, which outlasts their membership until it is transferred or revoked. */
export const Belongings = z.object({
  keys: z.array(Key),
  agents: z.array(OwnedAgent),
  triggers: z.array(OwnedTrigger),
})
export type Belongings = z.infer<typeof Belongings>
