import { limits, RetinueError, type TenantActor } from '../../kernel/index.ts'
import { type DocumentContent, readWhenReady } from '../../knowledge/index.ts'
import type { Models } from '../../models/index.ts'
import type { Attachment } from '../../threads/index.ts'
import type { RunDeps } from '../deps.ts'
import { requireModel, type SkillHolder } from '../records/snapshot.ts'

export const attachmentOf = ({ id, name, kind }: DocumentContent): Attachment => ({
  id,
  name,
  kind,
})

function requireReader({ agent, readsDocuments }: SkillHolder): void {
  if (readsDocuments !== false) return
  const detail = `${agent.name} does not read documents. Give the text itself, or have a builder switch that on.`
  throw new RetinueError('forbidden', detail)
}

const sizeOf = (document: DocumentContent) =>
  document.kind === 'text' ? Buffer.byteLength(document.text) : document.bytes.length

/** The documents by id, read with the rights of the actor at the root. */
export async function openDocuments(
  deps: RunDeps,
  actor: TenantActor,
  reader: SkillHolder,
  ids: Iterable<string>,
): Promise<Map<string, DocumentContent>> {
  const documents = new Map<string, DocumentContent>()
  const untilMs = deps.clock.now() + limits.documentWaitSeconds * 1000
  let bytes = 0
  for (const id of new Set(ids)) {
    requireReader(reader)
    const document = await readWhenReady(deps, actor, id, untilMs)
    documents.set(id, document)
    bytes += sizeOf(document)
    if (bytes > limits.documentBytesAtOnce) {
      const detail = `These documents hold over ${limits.documentBytesAtOnce / 2 ** 20} MB together. Give fewer at a time.`
      throw new RetinueError('too_large', detail)
    }
  }
  return documents
}

/** Refuses images that the model could not be shown. */
export function requireSight(models: Models, modelId: string, documents: DocumentContent[]): void {
  const images = documents.filter(({ kind }) => kind === 'image')
  if (!images[0]) return
  if (!requireModel(models, modelId).seesImages) {
    const detail = `"${images[0].name}" is an image, and the model ${modelId} does not see images. Give its content as text, or have a builder choose a model that sees.`
    throw new RetinueError('unreadable_document', detail)
  }
  const bytes = images.reduce((total, image) => total + sizeOf(image), 0)
  if (images.length > limits.imagesPerCall || bytes > limits.imageBytesPerCall) {
    const detail = `A model takes ${limits.imagesPerCall} images at a time, of ${limits.imageBytesPerCall / 2 ** 20} MB together. Send fewer, or smaller ones.`
    throw new RetinueError('too_large', detail)
  }
}

/** For each parameter that was given an id, its document. */
export const documentsByName = (
  ids: Map<string, string>,
  documents: Map<string, DocumentContent>,
) =>
  new Map(
    [...ids].flatMap(([name, id]) => {
      const document = documents.get(id)
      return document ? [[name, document] as const] : []
    }),
  )
