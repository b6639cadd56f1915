import { randomUUID } from 'node:crypto'
import {
  createMcpHandler,
  Server,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server'
import { givenWebServer } from './web-server.ts'

export type McpTool = {
  name: string
  /** Returns text or a whole result. By default, the tool's name and its arguments. */
  run?(args: object): unknown
  [field: string]: unknown
}

type Options = {
  /** `current` refuses the handshake of the revision before, and `previous` has sessions. */
  revision?: 'current' | 'previous'
  /** The bearer token that it requires. */
  token?: string
  /** Gives a page of `tools/list` in place of the whole list. */
  list?(cursor: string | undefined): object
  /** Sees each request first, with its JSON-RPC message. What it returns is the answer. */
  intercept?(message, request, response): unknown
}

const listed = ({ run: _, ...tool }: McpTool) => ({ inputSchema: { type: 'object' }, ...tool })

/** A server built with the official SDK. Change its `tools` or `options`, and it changes. */
export async function givenMcpServer(stack, tools: McpTool[], options: Options = {}) {
  const calls = []
  const sessions = new Map()

  function build() {
    const server = new Server({ name: 'test', version: '1' }, { capabilities: { tools: {} } })
    server.setRequestHandler(
      'tools/list',
      ({ params }) => options.list?.(params?.cursor) ?? { tools: tools.map(listed) },
    )
    server.setRequestHandler('tools/call', async ({ params: { name, arguments: args } }) => {
      const tool = tools.find((each) => each.name === name)
      if (!tool) throw new Error(`No tool ${name}`)
      calls.push({ name, args })
      const result = tool.run ? await tool.run(args) : `${name} ${JSON.stringify(args)}`
      return typeof result === 'string' ? { content: [{ type: 'text', text: result }] } : result
    })
    return server
  }

  async function serveInSession(request: Request) {
    const id = request.headers.get('Mcp-Session-Id')
    if (id) return sessions.get(id)?.handleRequest(request) ?? new Response(null, { status: 404 })

    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void sessions.set(id, transport),
      onsessionclosed: (id) => void sessions.delete(id),
    })
    await build().connect(transport)
    return transport.handleRequest(request)
  }

  const stateless = createMcpHandler(build, { legacy: 'reject' })
  const web = await givenWebServer(stack, async (request, response) => {
    const { method, headers, body } = request
    const answer = await options.intercept?.(body ? JSON.parse(body) : {}, request, response)
    if (answer) return answer
    if (request.path !== '/mcp') return new Response(null, { status: 404 })
    if (options.token && headers.authorization !== `Bearer ${options.token}`) {
      return new Response(null, { status: 401 })
    }
    const whole = new Request(web.url + request.url, { method, headers, body: body || undefined })
    return options.revision === 'previous' ? serveInSession(whole) : stateless.fetch(whole)
  })

  return { ...web, url: `${web.url}/mcp`, tools, options, calls, sessions }
}
