import type { Context } from 'hono'
import { RetinueError } from '../../lib/kernel/index.ts'

const safeMethods = ['GET', 'HEAD']

function isSameOrigin(publicUrl: string, c: Context): boolean {
  const site = c.req.header('Sec-Fetch-Site')
  if (site) return site === 'same-origin' || site === 'none'

  // Browsers that lack Sec-Fetch-Site still send Origin. With neither, this is no browser.
  const origin = c.req.header('Origin')
  return !origin || [publicUrl, c.req.url].some((url) => new URL(url).origin === origin)
}

/** SameSite cookies are not enough: to a browser, another port or subdomain is the same site. */
export function requireSameOrigin(deps: { publicUrl: string }, c: Context): void {
  if (safeMethods.includes(c.req.method) || isSameOrigin(deps.publicUrl, c)) return
  throw new RetinueError(
    'cross_site_request',
    "This request came from another site's page. Use Retinue's own pages, or an API key.",
  )
}
