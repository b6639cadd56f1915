import {
  ClientDocument,
  ConnectInput,
  Connection,
  ConnectReturn,
  ConnectStart,
  disconnect,
  Entry,
  finishConnecting,
  getClientDocument,
  getConnection,
  startConnecting,
} from '../../lib/tools/index.ts'
import { route } from '../http/route.ts'

export const mcpOAuthRoutes = {
  getConnection: route({
    method: 'GET',
    path: '/api/registry/:id/connection',
    summary: "Read an MCP server's OAuth connection",
    access: 'manage',
    reply: Connection,
    handle: ({ deps, actor, params }) => getConnection(deps, actor, params.id),
  }),

  startConnecting: route({
    method: 'POST',
    path: '/api/registry/:id/connection/start',
    summary: 'Get the address at which to sign in to an MCP server',
    access: 'manage',
    body: ConnectInput,
    example: {},
    reply: ConnectStart,
    handle: ({ deps, actor, params, body }) => startConnecting(deps, actor, params.id, body),
  }),

  finishConnecting: route({
    method: 'POST',
    path: '/api/registry/:id/connection/finish',
    summary: "Turn a sign-in's answer into a connection, and discover the server's tools",
    access: 'manage',
    body: ConnectReturn,
    example: { state: 'af0ifjsldkj', code: 'c0de', iss: 'https://auth.example.com' },
    reply: Entry,
    handle: ({ deps, actor, params, body }) => finishConnecting(deps, actor, params.id, body),
  }),

  disconnect: route({
    method: 'DELETE',
    path: '/api/registry/:id/connection',
    summary: "Erase and revoke an MCP server's OAuth tokens",
    access: 'manage',
    reply: Connection,
    handle: ({ deps, actor, params }) => disconnect(deps, actor, params.id),
  }),

  getClientDocument: route({
    method: 'GET',
    path: '/api/sites/:slug/oauth-clients/:entryId',
    summary: 'Describe Retinue to an authorisation server, as a client ID metadata document',
    access: 'public',
    reply: ClientDocument,
    handle: ({ deps, params }) => getClientDocument(deps, params.slug, params.entryId),
  }),
}
