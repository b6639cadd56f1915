import { promisify } from 'node:util'
import { gzip } from 'node:zlib'
import type { Context, Hono } from 'hono'
import { getMimeType } from 'hono/utils/mime'
import { findTenantBySlug } from '../../lib/tenants/index.ts'
import type { Deps } from '../deps.ts'
import { acceptsGzip } from '../http/gzip.ts'
import type { HttpEnv } from '../http/route.ts'

/** No slash and no leading dot, so that a name cannot reach outside its folder. */
const fileName = /^[\w-][\w.-]{0,200}\.\w+$/
const compressible = /^text\/|json|svg/

async function sendFile(deps: Deps, c: Context, path: string, status: 200 | 404 = 200) {
  const bytes = await deps.webAssets.read(path)
  if (!bytes) return c.notFound()

  const type = getMimeType(path) ?? 'application/octet-stream'
  // The build names each asset by its content, and the page that lists them is never kept.
  const caching = path.startsWith('assets/') ? 'public, max-age=31536000, immutable' : 'no-cache'
  const headers = { 'Content-Type': type, 'Cache-Control': caching, Vary: 'Accept-Encoding' }
  if (!compressible.test(type) || !acceptsGzip(c)) {
    return c.body(new Uint8Array(bytes), status, headers)
  }

  // API Gateway does not compress a streamed response.
  const compressed = new Uint8Array(await promisify(gzip)(bytes))
  return c.body(compressed, status, { ...headers, 'Content-Encoding': 'gzip' })
}

/** Every page is index.html: the web app reads the address itself. */
export function serveWebApp(deps: Deps, app: Hono<HttpEnv>): void {
  const sendFrom = (folder: string) => (c: Context) => {
    const name = c.req.param('file') ?? ''
    return fileName.test(name) ? sendFile(deps, c, folder + name) : c.notFound()
  }

  app.get('/', (c) => sendFile(deps, c, 'index.html'))
  app.get('/operator/*', (c) => sendFile(deps, c, 'index.html'))
  app.get('/t/:slug/*', async (c) => {
    const tenant = await findTenantBySlug(deps, c.req.param('slug'))
    return sendFile(deps, c, 'index.html', tenant ? 200 : 404)
  })
  app.get('/assets/:file', sendFrom('assets/'))
  app.get('/:file', sendFrom(''))
}
