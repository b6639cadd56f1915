import { invalidInput } from '../../kernel/index.ts'
import type { Terms } from '../terms/read-terms.ts'

/** Callers give tags by name, so no two may differ only in case or spacing. */
export const foldTagName = (name: string) =>
  name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ')

/** The id of the tag that a caller names. `field` is where they named it. */
export function requireTagId({ tagList: { tags } }: Terms, nameOrId: string, field: string) {
  const tag =
    tags.find(({ id }) => id === nameOrId) ??
    tags.find(({ name }) => foldTagName(name) === foldTagName(nameOrId))
  if (tag) return tag.id
  throw invalidInput([{ field, message: `There is no tag "${nameOrId}". /api/tags lists them.` }])
}

type Work = {
  /** What the request or trigger named. It may have been deleted since. */
  namedTagId?: string
  /** From the root to the agent that makes the call. */
  agentIds: string[]
  principalId: string
  teamId: string | null
}

/** A call's one tag: the named one, else the nearest agent's, the person's or key's, the team's. */
export function tagOfWork({ tagList: { tags } }: Terms, work: Work): string | null {
  const named = tags.find(({ id }) => id === work.namedTagId)
  if (named) return named.id

  for (const holderId of [...work.agentIds.toReversed(), work.principalId, work.teamId]) {
    const held = tags.find(({ holderIds }) => holderId !== null && holderIds.includes(holderId))
    if (held) return held.id
  }
  return null
}
