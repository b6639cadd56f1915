import { isDeepStrictEqual } from 'node:util'
import type {
  CallToolResult,
  ContentBlock,
  InputRequiredResult,
} from '@modelcontextprotocol/client'
import * as z from 'zod'
import type { ToolOutput } from '../schema.ts'

function describeBinary(what: string, mediaType: string | undefined, base64: string) {
  const kilobytes = Math.ceil(Buffer.byteLength(base64, 'base64') / 1024)
  return `[${what}: ${mediaType ?? 'unknown type'}, ${kilobytes} KB, not shown]`
}

function describeBlock(block: ContentBlock): string {
  switch (block.type) {
    case 'text':
      return block.text
    case 'image':
      return describeBinary('Image', block.mimeType, block.data)
    case 'audio':
      return describeBinary('Audio', block.mimeType, block.data)
    case 'resource_link': {
      const link = `[Link to ${block.title ?? block.name}: ${block.uri}]`
      return block.description ? `${link} ${block.description}` : link
    }
    case 'resource': {
      const { resource } = block
      return 'text' in resource
        ? `[Resource ${resource.uri}]\n${resource.text}`
        : describeBinary(`Resource ${resource.uri}`, resource.mimeType, resource.blob)
    }
  }
}

function spells(text: string, value: unknown) {
  try {
    return text === value || isDeepStrictEqual(JSON.parse(text), value)
  } catch {
    return false
  }
}

export function describeResult(result: CallToolResult): ToolOutput {
  const parts = result.content.map(describeBlock)
  const { structuredContent } = result
  // Servers are asked to repeat it as text, and the model need not pay for both.
  if (structuredContent !== undefined && !parts.some((part) => spells(part, structuredContent))) {
    parts.push(JSON.stringify(structuredContent))
  }
  const isError = result.isError === true
  const standIn = isError ? 'The tool failed and gave no reason.' : 'The tool ran and said nothing.'
  return { text: parts.join('\n').trim() || standIn, isError }
}

const Question = z.object({ message: z.string(), url: z.string().optional() })

/** The server stopped to ask for something: a form, a visit to a page, a model's answer. */
export function describeQuestions(questions: unknown[]): ToolOutput {
  const asked = questions.flatMap((question) => {
    const { data } = Question.safeParse(question)
    return data ? [`It asks: ${data.message} ${data.url ?? ''}`.trim()] : []
  })
  const lines = [
    'The tool did not finish: it needs more input during the call, which Retinue cannot give.',
    ...asked,
    "If one of the tool's arguments can give that input, call it again with it. Otherwise tell the user.",
  ]
  return { text: lines.join('\n'), isError: true }
}

export const describeInputRequired = ({ inputRequests = {} }: InputRequiredResult) =>
  describeQuestions(Object.values(inputRequests).map(({ params }) => params))
