import { PageQuery, pageOf } from '../../lib/kernel/index.ts'
import {
  CreateKeyInput,
  createKey,
  Key,
  listKeys,
  NewKey,
  revokeKey,
} from '../../lib/tenants/index.ts'
import { route } from '../http/route.ts'

export const keyRoutes = {
  listKeys: route({
    method: 'GET',
    path: '/api/keys',
    summary: "List the tenant's API keys, without their secrets",
    access: 'manage',
    query: PageQuery,
    reply: pageOf(Key),
    handle: ({ deps, actor, query }) => listKeys(deps, actor, query),
  }),

  createKey: route({
    method: 'POST',
    path: '/api/keys',
    summary: 'Create an API key, which is a principal of its own',
    access: 'manage',
    body: CreateKeyInput,
    example: { name: 'Nightly report', role: 'member' },
    reply: NewKey,
    status: 201,
    handle: ({ deps, actor, body }) => createKey(deps, actor, body),
  }),

  revokeKey: route({
    method: 'DELETE',
    path: '/api/keys/:id',
    summary: 'Revoke an API key at once',
    access: 'manage',
    reply: Key,
    handle: ({ deps, actor, params }) => revokeKey(deps, actor, params.id),
  }),
}
