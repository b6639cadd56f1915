import { PageQuery, pageOf } from '../../lib/kernel/index.ts'
import {
  EditedOperation,
  EditOperationInput,
  Entry,
  EntryOperation,
  editOperation,
  getOperation,
  listChanges,
  listOperations,
  PendingChange,
  ReviewInput,
  reviewChanges,
  SearchQuery,
} from '../../lib/tools/index.ts'
import { route } from '../http/route.ts'

export const registryOperationRoutes = {
  listEntryOperations: route({
    method: 'GET',
    path: '/api/registry/:id/operations',
    summary: "List or search an entry's operations, as tools",
    access: 'build',
    query: SearchQuery,
    reply: pageOf(EntryOperation),
    handle: ({ deps, actor, params, query }) => listOperations(deps, actor, params.id, query),
  }),

  getEntryOperation: route({
    method: 'GET',
    path: '/api/registry/:id/operations/:name',
    summary: 'Read one operation, by the name of its tool',
    access: 'build',
    reply: EntryOperation,
    handle: ({ deps, actor, params }) => getOperation(deps, actor, params.id, params.name),
  }),

  editEntryOperation: route({
    method: 'PATCH',
    path: '/api/registry/:id/operations/:name',
    summary: 'Switch an operation off or on, say whether it writes, or give it a price',
    access: 'manage',
    body: EditOperationInput,
    example: { priceUsd: '0.01' },
    reply: EditedOperation,
    handle: ({ deps, actor, params, body }) => editOperation(deps, actor, params, body),
  }),

  listEntryChanges: route({
    method: 'GET',
    path: '/api/registry/:id/changes',
    summary: "List an MCP server's changes that wait for a review, old beside new",
    access: 'manage',
    query: PageQuery,
    reply: pageOf(PendingChange),
    handle: ({ deps, actor, params, query }) => listChanges(deps, actor, params.id, query),
  }),

  reviewEntryChanges: route({
    method: 'POST',
    path: '/api/registry/:id/review',
    summary: "Take in changes to an MCP server's tools",
    access: 'manage',
    body: ReviewInput,
    example: { changeIds: ['chg_0f3a9c1e5b7d2a4c6e8f0a1b2c'], decision: 'accept' },
    reply: Entry,
    handle: ({ deps, actor, params, body }) => reviewChanges(deps, actor, params.id, body),
  }),
}
