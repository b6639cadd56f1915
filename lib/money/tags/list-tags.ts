import type { MainTable } from '../../aws/index.ts'
import { type Actor, type Clock, hasRight, type Page, requireRight } from '../../kernel/index.ts'
import { readTerms } from '../terms/read-terms.ts'
import type { Tag } from './schema.ts'

/** Anyone may name a tag, so anyone may list them. */
export async function listTags(
  deps: { table: MainTable; clock: Clock },
  actor: Actor,
): Promise<Page<Tag>> {
  requireRight(actor, 'use')
  const { tags } = (await readTerms(deps, actor.tenantId)).tagList
  const items = tags
    .map((tag) => (hasRight(actor, 'finance') ? tag : { ...tag, holderIds: undefined }))
    .toSorted((one, other) => one.name.localeCompare(other.name))
  return { items, next: null }
}
