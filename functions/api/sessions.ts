import * as z from 'zod'
import {
  describeCaller,
  inspectLink,
  LinkHolder,
  leaveTenant,
  Me,
  RequestLinkInput,
  requestLink,
  SignedIn,
  Site,
  signIn,
  signOut,
} from '../../lib/tenants/index.ts'
import { tokenOf } from '../http/credentials.ts'
import { route } from '../http/route.ts'
import { requireSameOrigin } from '../http/same-origin.ts'
import { clearSessionCookie, setSessionCookie } from '../http/session-cookie.ts'

const LinkInput = z.object({ token: z.string().describe('What follows the # in the link.') })
const exampleLink = { token: 'rtn.ten_1.per_1.secret' }

export const sessionRoutes = {
  requestLink: route({
    method: 'POST',
    path: '/api/sites/:slug/sign-in-links',
    summary: 'Mail a one-time sign-in link. The answer is the same whoever the address is',
    access: 'public',
    body: RequestLinkInput,
    example: { email: 'member@example.com' },
    reply: z.object({ email: z.string() }),
    status: 202,
    async handle({ deps, params, body, c }) {
      requireSameOrigin(deps, c)
      await requestLink(deps, { ...body, slug: params.slug }, c.env)
      return body
    },
  }),

  inspectLink: route({
    method: 'POST',
    path: '/api/sign-in/inspect',
    summary: 'Say whom a link would sign in, without spending it',
    access: 'public',
    body: LinkInput,
    example: exampleLink,
    reply: LinkHolder,
    handle: ({ deps, body }) => inspectLink(deps, body.token),
  }),

  signIn: route({
    method: 'POST',
    path: '/api/sign-in',
    summary: "Spend a link, and set the session cookie of the link's tenant",
    access: 'public',
    body: LinkInput,
    example: exampleLink,
    reply: SignedIn,
    async handle({ deps, body, c }) {
      // Or another site could sign a visitor in as its author, and later read what they wrote.
      requireSameOrigin(deps, c)
      const { sessionToken, ...holder } = await signIn(deps, body.token)
      setSessionCookie(deps, c, holder.tenant.slug, sessionToken)
      return holder
    },
  }),

  signOut: route({
    method: 'POST',
    path: '/api/sign-out',
    summary: 'End this session. Those in other tenants go on',
    access: 'use',
    reply: Site,
    overlapsVerification: true,
    async handle({ deps, claim, c }) {
      const site = await signOut(deps, claim, tokenOf(deps, c))
      clearSessionCookie(deps, c, site.slug)
      return site
    },
  }),

  getMe: route({
    method: 'GET',
    path: '/api/me',
    summary: 'Say who the caller is, and what they may do',
    access: 'use',
    reply: Me,
    handle: ({ deps, actor, c }) => describeCaller(deps, actor, tokenOf(deps, c)),
  }),

  leaveTenant: route({
    method: 'DELETE',
    path: '/api/me',
    summary: 'Leave the tenant. Its last owner cannot',
    access: 'use',
    reply: Site,
    async handle({ deps, actor, c }) {
      const site = await leaveTenant(deps, actor)
      clearSessionCookie(deps, c, site.slug)
      return site
    },
  }),
}
