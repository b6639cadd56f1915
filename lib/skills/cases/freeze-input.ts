import * as z from 'zod'
import { invalidInput, limits, RetinueError, type TenantActor } from '../../kernel/index.ts'
import { getDocument, readDocument } from '../../knowledge/index.ts'
import type { StoreDeps } from '../library/deps.ts'
import type { SkillScope } from '../library/schema.ts'
import { readArguments } from '../parameters.ts'
import type { Operation, SkillInput } from '../schema.ts'

const Attached = z.object({ documentId: z.string() })

type Place = { scope: SkillScope; skill: Operation }

async function freezeDocument(
  deps: StoreDeps,
  actor: TenantActor,
  place: Place,
  [name, documentId]: [string, string],
) {
  const content = await readDocument(deps, actor, documentId)
  if (content.kind === 'text') return { text: content.text }

  const { libraryId } = await getDocument(deps, actor, documentId)
  if (libraryId || place.scope === 'user') return { documentId }
  const message = `Only you can see the image ${content.name}, so nobody else could run this case. Add it to a library, and pick it from there.`
  throw invalidInput([{ field: `input.${name}`, message }])
}

/** A case holds its documents' text, so it runs for other builders and outlives the files. */
export async function freezeInput(
  deps: StoreDeps,
  actor: TenantActor,
  place: Place,
  given: SkillInput,
): Promise<SkillInput> {
  const input = { ...given }
  for (const { name, type } of place.skill.parameters) {
    const attached = type === 'document' && Attached.safeParse(given[name]).data
    if (attached)
      input[name] = await freezeDocument(deps, actor, place, [name, attached.documentId])
  }
  readArguments(place.skill, input)
  if (Buffer.byteLength(JSON.stringify(input)) <= limits.caseBytes) return input
  const megabytes = limits.caseBytes / 2 ** 20
  throw new RetinueError('too_large', `A case may hold ${megabytes} MB of text. Use an excerpt.`)
}
