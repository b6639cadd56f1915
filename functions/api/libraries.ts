import * as z from 'zod'
import { limits, PageQuery, pageOf } from '../../lib/kernel/index.ts'
import {
  addDocument,
  CreateLibraryInput,
  createLibrary,
  DocumentView,
  deleteLibrary,
  EditLibraryInput,
  editLibrary,
  getLibrary,
  LibraryView,
  listDocuments,
  listLibraries,
} from '../../lib/knowledge/index.ts'
import { route } from '../http/route.ts'

export const libraryRoutes = {
  listLibraries: route({
    method: 'GET',
    path: '/api/libraries',
    summary: 'List the libraries that you may read',
    access: 'use',
    query: PageQuery,
    reply: pageOf(LibraryView),
    handle: ({ deps, actor, query }) => listLibraries(deps, actor, query),
  }),

  createLibrary: route({
    method: 'POST',
    path: '/api/libraries',
    summary: 'Create a library of documents',
    access: 'build',
    body: CreateLibraryInput,
    example: { name: 'Handbooks' },
    reply: LibraryView,
    status: 201,
    handle: ({ deps, actor, body }) => createLibrary(deps, actor, body),
  }),

  getLibrary: route({
    method: 'GET',
    path: '/api/libraries/:id',
    summary: 'Read a library',
    access: 'use',
    reply: LibraryView,
    handle: ({ deps, actor, params }) => getLibrary(deps, actor, params.id),
  }),

  editLibrary: route({
    method: 'PATCH',
    path: '/api/libraries/:id',
    summary: 'Rename a library, or choose who may read it',
    access: 'build',
    body: EditLibraryInput,
    example: { name: 'Contracts', readers: 'builders' },
    reply: LibraryView,
    handle: ({ deps, actor, params, body }) => editLibrary(deps, actor, params.id, body),
  }),

  deleteLibrary: route({
    method: 'DELETE',
    path: '/api/libraries/:id',
    summary: 'Delete a library and its documents',
    access: 'build',
    reply: z.object({ id: z.string() }),
    handle: ({ deps, actor, params }) => deleteLibrary(deps, actor, params.id),
  }),

  listLibraryDocuments: route({
    method: 'GET',
    path: '/api/libraries/:id/documents',
    summary: "List a library's documents, newest first",
    access: 'use',
    query: PageQuery,
    reply: pageOf(DocumentView),
    handle: ({ deps, actor, params, query }) =>
      listDocuments(deps, actor, { ...query, libraryId: params.id }),
  }),

  addLibraryDocument: route({
    method: 'POST',
    path: '/api/libraries/:id/documents',
    summary: 'Add a document to a library',
    access: 'build',
    upload: { mostBytes: limits.documentBytes },
    idempotent: true,
    reply: DocumentView,
    status: 202,
    handle: ({ deps, actor, params, file, idempotencyKey }) =>
      addDocument(deps, actor, { ...file, libraryId: params.id, idempotencyKey }),
  }),
}
