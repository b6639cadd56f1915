import { hasCode, limits, RetinueError } from '../../../kernel/index.ts'
import { readInPassing, readWebText } from '../../../knowledge/index.ts'
import type { ToolContext } from '../../context.ts'
import type { ToolDeps } from '../../deps.ts'
import { readUpTo } from '../../network/read-up-to.ts'

type PageText = { title: string; text: string; isCut: boolean }

const htmlType = /^(text\/html|application\/xhtml\+xml)$/
const textType = /^text\/|[/+](json|xml|yaml|x-yaml|x-ndjson|javascript)$/
/** Servers give these last types to whatever they do not know, so the bytes decide. */
const documentType = /pdf$|officedocument|octet-stream$|^$/
const documentStart = /^(%PDF-|PK)/
/** The rest of the call's time is for the download, and for clearing up. */
const extractionMs = (limits.toolCallSeconds * 1000 * 2) / 3

const notText = (mediaType: string) =>
  new RetinueError(
    'unreadable_document',
    `This address holds ${mediaType.slice(0, 100) || 'binary data'}. Only web pages, text, JSON, PDF, Word, Excel and PowerPoint can be read.`,
  )

async function documentText(deps: ToolDeps, { actor }: ToolContext, bytes: Uint8Array) {
  const file = { name: 'The linked document', bytes }
  const content = await readInPassing(deps, actor, file, deps.clock.now() + extractionMs).catch(
    (error) => {
      if (!hasCode(error, 'document_not_ready')) throw error
      const detail = 'This document takes too long to read from the web. Ask the user to attach it.'
      throw new RetinueError('too_large', detail, { cause: error })
    },
  )
  if (content.kind !== 'text') throw notText(content.mediaType)
  return { title: '', text: content.text, isCut: false }
}

export async function pageText(
  deps: ToolDeps,
  context: ToolContext,
  response: Response,
): Promise<PageText> {
  const contentType = response.headers.get('content-type')?.toLowerCase() ?? ''
  const mediaType = contentType.split(';')[0]?.trim() ?? ''
  const mayBeDocument = documentType.test(mediaType)
  if (!mayBeDocument && !textType.test(mediaType)) {
    await response.body?.cancel()
    throw notText(mediaType)
  }

  const mostBytes = mayBeDocument ? limits.webDocumentBytes : limits.toolResponseBytes
  const { bytes, isCut } = await readUpTo(response, mostBytes)
  const start = Buffer.from(bytes.subarray(0, 1024)).toString('latin1')
  if (mayBeDocument && documentStart.test(start)) {
    if (!isCut) return documentText(deps, context, bytes)
    const detail = `This document is over ${mostBytes / 2 ** 20} MB. Ask the user to attach it.`
    throw new RetinueError('too_large', detail)
  }
  if (mayBeDocument && start.includes('\0')) throw notText(mediaType)

  const read = await readWebText({
    bytes: bytes.subarray(0, limits.toolResponseBytes),
    url: response.url,
    charset: /charset="?([\w.:-]+)/.exec(contentType)?.[1],
    isHtml: htmlType.test(mediaType) || (mayBeDocument && /<(!doctype )?html/i.test(start)),
  }).catch((error) => {
    if (!hasCode(error, 'too_large')) throw error
    const detail = 'This page is too large or too deeply nested to read. Use another source.'
    throw new RetinueError('too_large', detail, { cause: error })
  })
  return { ...read, isCut: read.isCut || isCut || bytes.length > limits.toolResponseBytes }
}
