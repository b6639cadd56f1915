import * as z from 'zod'
import { pageOf } from '../../lib/kernel/index.ts'
import {
  AuditEntry,
  AuditQuery,
  CreateTenantInput,
  createOwnerLink,
  createTenant,
  getTenantBySlug,
  listAudit,
  NewTenant,
  SignInLink,
  Site,
} from '../../lib/tenants/index.ts'
import { route } from '../http/route.ts'

export const tenantRoutes = {
  createTenant: route({
    method: 'POST',
    path: '/api/tenants',
    summary: 'Create a tenant with its first owner',
    access: 'operator',
    body: CreateTenantInput,
    example: { slug: 'example', name: 'Example Ltd', ownerEmail: 'owner@example.com' },
    reply: NewTenant,
    status: 201,
    handle: ({ deps, actor, body }) => createTenant(deps, actor, body),
  }),

  createOwnerLink: route({
    method: 'POST',
    path: '/api/tenants/:slug/owner-link',
    summary: "Make a one-time sign-in link for a tenant's owner",
    access: 'operator',
    reply: SignInLink.extend({ email: z.string() }),
    status: 201,
    handle: ({ deps, actor, params }) => createOwnerLink(deps, actor, params.slug),
  }),

  getSite: route({
    method: 'GET',
    path: '/api/sites/:slug',
    summary: "Read a tenant's name, for its sign-in page",
    access: 'public',
    reply: Site,
    handle: ({ deps, params }) => getTenantBySlug(deps, params.slug),
  }),

  listAudit: route({
    method: 'GET',
    path: '/api/audit',
    summary: 'List who changed what, newest first',
    access: 'manage',
    query: AuditQuery,
    reply: pageOf(AuditEntry),
    handle: ({ deps, actor, query }) => listAudit(deps, actor, query),
  }),
}
