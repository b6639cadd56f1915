import * as z from 'zod'
import { parseInput, RetinueError } from '../../../kernel/index.ts'
import { readDocument } from '../../../knowledge/index.ts'
import { inputSchemaOf, type SkillInput } from '../../../skills/index.ts'
import { readToolName } from '../../documents/frames.ts'
import { findPassages, type Passage, passagesOf } from '../../documents/passages.ts'
import { keepInFrames } from '../../flows/frames.ts'
import { takeClearance, type Workspace } from '../workspace.ts'
import { attachmentsOf, findAttachment } from './attachments.ts'

/** Each call's passages are paid for again in every later one. */
const mostBytes = { read: 24_000, found: 10_000 }
const noteBytes = 300

const Arguments = z.object({
  id: z.string(),
  find: z.string().max(500).nullish(),
  from: z.int().nullish(),
})

const frameOf = ({ number, text }: Passage) =>
  `<passage number="${number}">\n${keepInFrames('</passage>', text)}\n</passage>`

/** The first that fit, and at least one. */
function framesWithin(roomBytes: number, passages: Passage[]): string[] {
  const frames: string[] = []
  let left = roomBytes
  for (const passage of passages) {
    const frame = frameOf(passage)
    left -= Buffer.byteLength(frame)
    if (left < 0 && frames.length > 0) break
    frames.push(frame)
  }
  return frames
}

async function requireText(workspace: Workspace, named: string): Promise<string> {
  const texts = attachmentsOf(workspace).filter(({ kind }) => kind === 'text')
  const attachment = findAttachment(texts, named)
  if (!attachment) {
    const known = [...new Set(texts.map(({ id }) => id))].join(', ')
    throw new RetinueError('not_found', `No text with this id is attached. You have: ${known}.`)
  }
  const { actor } = await takeClearance(workspace)
  const document = await readDocument(workspace.deps, actor, attachment.id)
  return document.kind === 'text' ? document.text : ''
}

/** Passages of an attachment: those that match some words, or those from a number on. */
async function answer(workspace: Workspace, args: SkillInput, shareBytes: number): Promise<string> {
  const { id, find, from } = parseInput(Arguments, args)
  const passages = passagesOf(await requireText(workspace, id))
  const roomBytes = shareBytes - noteBytes
  const count = passages.length

  if (find?.trim()) {
    const found = findPassages(passages, find)
    const frames = framesWithin(Math.min(roomBytes, mostBytes.found), found)
    const note = `${found.length} of its ${count} passages hold some of these words.`
    return [
      found.length > 0 ? `${note} The best ${frames.length}:` : `${note} Try others.`,
      ...frames,
    ].join('\n\n')
  }
  const first = Math.max(1, from ?? 1)
  if (first > count) throw new RetinueError('invalid_input', `It has only ${count} passages.`)
  const frames = framesWithin(Math.min(roomBytes, mostBytes.read), passages.slice(first - 1))
  const last = first + frames.length - 1
  const next = last < count ? `Read on from ${last + 1}.` : 'That is its end.'
  return [`Passages ${first} to ${last} of ${count}. ${next}`, ...frames].join('\n\n')
}

export const readAttachmentTool = {
  name: readToolName,
  description:
    'Reads an attached document that you have not seen whole. It finds the passages that hold ' +
    'some words, or reads on from a passage.',
  inputSchema: inputSchemaOf({
    parameters: [
      { name: 'id', type: 'string', required: true, description: "The attachment's id." },
      {
        name: 'find',
        type: 'string',
        required: false,
        description:
          'Words to look for, as the document would have them. Leave it empty to read in order.',
      },
      {
        name: 'from',
        type: 'integer',
        required: false,
        description: 'The passage to read from. The first is 1.',
      },
    ],
  }),
  answer,
}
