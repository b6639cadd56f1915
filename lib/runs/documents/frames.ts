import type { Attachment } from '../../threads/index.ts'
import { keepInFrames } from '../flows/frames.ts'

export const readToolName = 'read_attachment'

type Named = Pick<Attachment, 'id' | 'name'>

const attributesOf = ({ id, name }: Named) =>
  `id="${id}" name=${JSON.stringify(name).replaceAll('<', '\\u003c')}`

export const frameOf = (document: Named, text: string) =>
  `<attachment ${attributesOf(document)}>\n${keepInFrames('</attachment>', text)}\n</attachment>`

/** For an attachment whose content is elsewhere. */
export const mentionOf = (attachment: Attachment) =>
  `<attachment ${attributesOf(attachment)} kind="${attachment.kind}" />`
