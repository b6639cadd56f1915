import { ProtocolError, SdkHttpError } from '@modelcontextprotocol/client'
import * as z from 'zod'
import { limits, RetinueError, readJson } from '../../kernel/index.ts'
import type { Discovered } from '../context.ts'
import type { Network } from '../network/network.ts'
import { InputSchema } from '../schema.ts'
import { explainFailure } from './explain-failure.ts'
import type { McpBinding } from './schema.ts'
import type { McpServer } from './server.ts'
import { type Session, withSession } from './session.ts'

const optionalText = z.string().optional().catch(undefined)

// Kinder than the SDK's, which refuses every tool for one tool's missing `type`.
const ListedTool = z.object({
  name: z.string().min(1),
  title: optionalText,
  description: optionalText,
  inputSchema: InputSchema.catch({}),
  annotations: z.object({ title: optionalText, readOnlyHint: z.unknown().optional() }).catch({}),
})

const ListPage = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() })

function toDiscovered(tool: z.infer<typeof ListedTool>): Discovered<McpBinding> {
  const { name, annotations } = tool
  const inputSchema = { ...tool.inputSchema, type: 'object' }
  const wantsHeaders = JSON.stringify(inputSchema).includes('"x-mcp-header"')
  return {
    key: name,
    title: tool.title || annotations.title || name,
    description: tool.description ?? '',
    inputSchema,
    writes: annotations.readOnlyHint !== true,
    binding: { name, ...(wantsHeaders && { headerSchema: inputSchema }) },
  }
}

const tooMuch = (what: string) =>
  new RetinueError(
    'too_large',
    `The server's list of tools has more than ${what}. Many servers can offer fewer at another address.`,
  )

async function readPages({ client, options }: Session) {
  const tools = new Map<string, Discovered<McpBinding>>()
  const followed = new Set<string>()
  let cursor: string | undefined
  let sizeBytes = 0

  for (let count = 0; count < limits.mcpListPages; count++) {
    const params = cursor === undefined ? {} : { cursor }
    const page = await client.request({ method: 'tools/list', params }, ListPage, options)
    const json = JSON.stringify(page.tools)
    sizeBytes += Buffer.byteLength(json)
    if (sizeBytes > limits.mcpListBytes) throw tooMuch(`${limits.mcpListBytes / 2 ** 20} MB`)

    const countBefore = tools.size
    for (const tool of z.array(ListedTool).parse(readJson(json, 'The list of tools'))) {
      if (!tools.has(tool.name)) tools.set(tool.name, toDiscovered(tool))
    }
    if (tools.size > limits.operationsPerEntry) throw tooMuch(`${limits.operationsPerEntry} tools`)

    // An empty cursor is a cursor. One that comes again with nothing new leads round in a circle.
    cursor = page.nextCursor ?? undefined
    if (cursor === undefined || (followed.has(cursor) && tools.size === countBefore)) {
      return [...tools.values()]
    }
    followed.add(cursor)
  }
  throw tooMuch(`${limits.mcpListPages} pages`)
}

/** A server that was written by hand may have tools and forget to say so. */
const readTools = (session: Session) =>
  readPages(session).catch((error) => {
    const isRefused = error instanceof ProtocolError || error instanceof SdkHttpError
    if (isRefused && !session.client.getServerCapabilities()?.tools) return []
    throw error
  })

export async function listTools(network: Network, server: McpServer, signal: AbortSignal) {
  const bounds = { signal, maxBytes: limits.mcpListBytes }
  const tools = await withSession(network, server, bounds, readTools).catch((error) => {
    throw explainFailure(error, server.url)
  })
  return tools.sort((one, other) => (one.key < other.key ? -1 : 1))
}
