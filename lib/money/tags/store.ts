import * as z from 'zod'
import { defineTerm } from '../terms/define-term.ts'

const StoredTag = z.object({
  id: z.string(),
  name: z.string(),
  holderIds: z.array(z.string()),
  revision: z.int(),
})
export type StoredTag = z.infer<typeof StoredTag>

/** Among the terms, so that finding a call's tag costs no request. */
export const tagList = defineTerm('TagList', 'TAGS', { tags: z.array(StoredTag).default([]) })
