import { limits, RetinueError, sha256 } from '../../kernel/index.ts'
import type { DocumentContent } from '../../knowledge/index.ts'
import { tokensIn } from '../../models/index.ts'
import { filledBytes, fillTemplate, type Operation } from '../../skills/index.ts'
import { excerptOf } from '../brief.ts'
import { splitText } from '../documents/split-text.ts'
import { contextExceeded } from '../loop/agent/context.ts'
import { documentLeftOut, noteBytes, partPrompt } from './part-prompts.ts'

/** Low, as tables and code are dense, and a repair must still fit after the part. */
const partBytesPerToken = 2
/** Results are a model's own prose, and no fewer than two must fit. */
const mergeBytesPerToken = 3

type Filling = {
  texts: Map<string, string>
  documents: Map<string, DocumentContent>
  modelId: string
  /** What the prompt takes without its text, and may take. */
  bare: { tokens: number; roomTokens: number }
}

/** The document that takes most of the prompt. The others go whole with each of its parts. */
function longestDocument(skill: Operation, { texts, documents }: Filling) {
  const wholeBytes = filledBytes(skill.template, texts)
  const shares = skill.parameters
    .filter(({ type, name }) => type === 'document' && documents.get(name)?.kind !== 'image')
    .map(({ name }) => {
      const restBytes = filledBytes(skill.template, new Map(texts).set(name, ''))
      const text = texts.get(name) ?? ''
      // Its placeholder may stand in the template more than once.
      const times = (wholeBytes - restBytes) / Math.max(1, Buffer.byteLength(text))
      const upload = documents.get(name)
      return { name, text, restBytes, times, label: upload ? `"${upload.name}"` : `The ${name}` }
    })
  return shares.filter(({ times }) => times > 0).sort((a, b) => a.restBytes - b.restBytes)[0]
}

const tooLong = (cause: string) =>
  new RetinueError('context_exceeded', `${cause} Send less, or use a model with a longer context.`)

/** How an operation whose prompt does not fit is done in parts. Refuses one that cannot be. */
export function planParts(skill: Operation, filling: Filling) {
  const { texts, modelId, bare } = filling
  const tokens = bare.tokens + tokensIn(filledBytes(skill.template, texts))
  const longest = longestDocument(skill, filling)
  if (!longest) throw contextExceeded({ ...bare, tokens })

  const { name, text, restBytes, times, label } = longest
  const excess = `This is about ${tokens} tokens, and the model ${modelId} has room for ${bare.roomTokens}.`
  if (skill.longDocuments !== 'parts') {
    throw tooLong(
      `${excess} ${skill.name} does not read a document in parts, and none is ever cut.`,
    )
  }
  const spareTokens = bare.roomTokens - bare.tokens - tokensIn(restBytes + noteBytes)
  const partBytes = Math.floor((spareTokens * partBytesPerToken) / times)
  if (spareTokens < bare.roomTokens / 4 || partBytes < noteBytes) {
    throw tooLong(
      `${excess} Only the longest document is read in parts, and the rest of the input leaves too little room for them.`,
    )
  }

  const pieces = splitText(text, partBytes).filter((piece) => piece.trim())
  if (pieces.length > limits.partsPerDocument) {
    throw tooLong(
      `${label} would take ${pieces.length} parts on the model ${modelId}, and ${limits.partsPerDocument} is the most.`,
    )
  }
  const fillWith = (piece: string) => fillTemplate(skill.template, new Map(texts).set(name, piece))
  const place = {
    count: pieces.length,
    firstLine: excerptOf(pieces[0]?.trimStart().split('\n', 1)[0] ?? ''),
  }
  const prompts = pieces.map((piece, index) => {
    const prompt = partPrompt(fillWith(piece), { ...place, number: index + 1 })
    return [sha256(prompt), prompt] as const
  })
  return {
    parts: {
      hashes: prompts.map(([hash]) => hash),
      task: fillWith(documentLeftOut),
      roomBytes: spareTokens * mergeBytesPerToken,
    },
    prompts: new Map(prompts),
    notice: `${label} is too long for the model to read at once. It was read in ${pieces.length} parts, and the results were merged.`,
  }
}
