import { invalidInput, limits, RetinueError } from '../../kernel/index.ts'
import type { DocumentContent } from '../../knowledge/index.ts'
import { requireMessageSize } from '../brief.ts'
import type { Input } from '../records/step.ts'
import { frameOf } from './frames.ts'
import type { HeldDocument } from './held-document.ts'
import { attachmentOf } from './open-documents.ts'

/** Leaves room in a node's message for the words around it. */
const mostTextBytes = limits.messageBytes / 2

function toValue(document: DocumentContent): string | HeldDocument {
  const isText = document.kind === 'text' && Buffer.byteLength(document.text) <= mostTextBytes
  return isText ? document.text : { $document: { id: document.id, name: document.name } }
}

function frameForTask(document: DocumentContent): string {
  const value = toValue(document)
  if (typeof value === 'string') return frameOf(document, value)
  const detail = `"${document.name}" is an image or too long to be part of a flow's task. The flow needs a document input for it.`
  throw new RetinueError('unreadable_document', detail)
}

/** A flow's input with its documents in place: `typed` by the names of inputs, `loose` in its task. */
export function withFlowDocuments(
  brief: Input,
  {
    typed,
    loose,
    takesTask,
  }: { typed: Map<string, DocumentContent>; loose: DocumentContent[]; takesTask: boolean },
): Input {
  if (loose[0] && !takesTask) {
    const message = `This flow has no input left for "${loose[0].name}". Attach fewer files.`
    throw invalidInput([{ field: 'attachments', message }])
  }
  const text = [...loose.map(frameForTask), brief.text].join('\n\n')
  requireMessageSize(text)
  const values = [...typed].map(([name, document]) => [name, toValue(document)])
  const all = [...typed.values(), ...loose]
  const attachments = all.length > 0 ? all.map(attachmentOf) : undefined
  return { text, input: { ...brief.input, ...Object.fromEntries(values) }, attachments }
}
