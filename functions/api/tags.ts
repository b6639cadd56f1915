import { pageOf } from '../../lib/kernel/index.ts'
import { setTag } from '../../lib/lifecycle/index.ts'
import { CreateTagInput, deleteTag, EditTagInput, listTags, Tag } from '../../lib/money/index.ts'
import { route } from '../http/route.ts'

export const tagRoutes = {
  listTags: route({
    method: 'GET',
    path: '/api/tags',
    summary: 'List the cost-centre tags',
    access: 'use',
    reply: pageOf(Tag),
    handle: ({ deps, actor }) => listTags(deps, actor),
  }),

  createTag: route({
    method: 'POST',
    path: '/api/tags',
    summary: 'Create a cost-centre tag',
    access: 'finance',
    body: CreateTagInput,
    example: { name: 'CC-4100 Customer care' },
    reply: Tag,
    status: 201,
    handle: ({ deps, actor, body }) => setTag(deps, actor, body),
  }),

  editTag: route({
    method: 'PATCH',
    path: '/api/tags/:id',
    summary: 'Rename a tag, or choose who has it from now on',
    access: 'finance',
    body: EditTagInput,
    example: { name: 'CC-4200 Support', holderIds: [] },
    reply: Tag,
    handle: ({ deps, actor, params, body }) => setTag(deps, actor, { ...body, id: params.id }),
  }),

  deleteTag: route({
    method: 'DELETE',
    path: '/api/tags/:id',
    summary: 'Delete a tag. Past costs keep it',
    access: 'finance',
    reply: Tag,
    handle: ({ deps, actor, params }) => deleteTag(deps, actor, params.id),
  }),
}
