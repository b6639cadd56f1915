import * as z from 'zod'
import {
  EntryDependent,
  listEntryDependents,
  RemoveEntryQuery,
  removeEntry,
} from '../../lib/agents/index.ts'
import { PageQuery, pageOf } from '../../lib/kernel/index.ts'
import {
  CredentialInput,
  EditEntryInput,
  Entry,
  editEntry,
  getEntry,
  listEntries,
  previewSpec,
  RefreshInput,
  RegisterInput,
  refreshEntry,
  registerEntry,
  removeEntryCredential,
  SavedEntry,
  SearchQuery,
  SpecInput,
  SpecPreview,
  setEntryCredential,
} from '../../lib/tools/index.ts'
import { route } from '../http/route.ts'

const spec = JSON.stringify({
  openapi: '3.1.0',
  info: { title: 'Orders', version: '1' },
  paths: { '/orders': { get: { operationId: 'listOrders', responses: {} } } },
})

export const registryRoutes = {
  listEntries: route({
    method: 'GET',
    path: '/api/registry',
    summary: 'List the APIs, MCP servers and command-line tools of the registry',
    access: 'build',
    query: SearchQuery,
    reply: pageOf(Entry),
    handle: ({ deps, actor, query }) => listEntries(deps, actor, query),
  }),

  registerEntry: route({
    method: 'POST',
    path: '/api/registry',
    summary: 'Register an API, an MCP server or a command-line tool',
    access: 'manage',
    body: RegisterInput,
    example: { kind: 'openapi', name: 'orders', baseUrl: 'https://orders.example.com', spec },
    reply: SavedEntry,
    status: 201,
    handle: ({ deps, actor, body }) => registerEntry(deps, actor, body),
  }),

  previewSpec: route({
    method: 'POST',
    path: '/api/registry/preview',
    summary: 'Read an OpenAPI spec, and save nothing',
    access: 'manage',
    body: SpecInput,
    example: { spec },
    reply: SpecPreview,
    handle: ({ deps, actor, body }) => previewSpec(deps, actor, body),
  }),

  getEntry: route({
    method: 'GET',
    path: '/api/registry/:id',
    summary: 'Read an entry of the registry',
    access: 'build',
    reply: Entry,
    handle: ({ deps, actor, params }) => getEntry(deps, actor, params.id),
  }),

  editEntry: route({
    method: 'PATCH',
    path: '/api/registry/:id',
    summary: "Change an entry's name, address, way of signing in or commands",
    access: 'manage',
    body: EditEntryInput,
    example: { description: 'Orders of the web shop.' },
    reply: SavedEntry,
    handle: ({ deps, actor, params, body }) => editEntry(deps, actor, params.id, body),
  }),

  removeEntry: route({
    method: 'DELETE',
    path: '/api/registry/:id',
    summary: 'Remove an entry, with its tokens',
    access: 'manage',
    query: RemoveEntryQuery,
    reply: z.object({ id: z.string() }),
    handle: ({ deps, actor, params, query }) => removeEntry(deps, actor, params.id, query),
  }),

  listEntryDependents: route({
    method: 'GET',
    path: '/api/registry/:id/dependents',
    summary: "List the agents and skills that name an entry's tools",
    access: 'build',
    query: PageQuery,
    reply: pageOf(EntryDependent),
    handle: ({ deps, actor, params, query }) => listEntryDependents(deps, actor, params.id, query),
  }),

  refreshEntry: route({
    method: 'POST',
    path: '/api/registry/:id/refresh',
    summary: "Update an API's spec, or ask an MCP server for its tools again",
    access: 'manage',
    body: RefreshInput,
    example: { spec },
    reply: SavedEntry,
    handle: ({ deps, actor, params, body }) => refreshEntry(deps, actor, params.id, body),
  }),

  setEntryCredential: route({
    method: 'PUT',
    path: '/api/registry/:id/credential',
    summary: "Replace an MCP server's own token",
    access: 'manage',
    body: CredentialInput,
    example: { token: 'the-token' },
    reply: Entry,
    handle: ({ deps, actor, params, body }) => setEntryCredential(deps, actor, params.id, body),
  }),

  removeEntryCredential: route({
    method: 'DELETE',
    path: '/api/registry/:id/credential',
    summary: "Erase an MCP server's own token",
    access: 'manage',
    reply: Entry,
    handle: ({ deps, actor, params }) => removeEntryCredential(deps, actor, params.id),
  }),
}
