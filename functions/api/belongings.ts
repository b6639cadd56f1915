import * as z from 'zod'
import { Agent, transferAgent } from '../../lib/agents/index.ts'
import { Trigger, transferTrigger } from '../../lib/channels/index.ts'
import { Id, PageQuery, pageOf } from '../../lib/kernel/index.ts'
import { Belongings, listBelongings } from '../../lib/lifecycle/index.ts'
import { FormerPerson, Key, listFormerPeople, transferKey } from '../../lib/tenants/index.ts'
import { route } from '../http/route.ts'

const TransferInput = z.object({ ownerId: Id.describe('The person who is to own it.') })

export const belongingRoutes = {
  listFormerPeople: route({
    method: 'GET',
    path: '/api/former-people',
    summary: 'List the people who left or were removed',
    access: 'manage',
    query: PageQuery,
    reply: pageOf(FormerPerson),
    handle: ({ deps, actor, query }) => listFormerPeople(deps, actor, query),
  }),

  listBelongings: route({
    method: 'GET',
    path: '/api/people/:id/belongings',
    summary: 'List the keys, agents and triggers of a present or former person',
    access: 'manage',
    reply: Belongings,
    handle: ({ deps, actor, params }) => listBelongings(deps, actor, params.id),
  }),

  transferKey: route({
    method: 'POST',
    path: '/api/keys/:id/transfer',
    summary: 'Give a key another owner',
    access: 'manage',
    body: TransferInput,
    example: { ownerId: 'per_1' },
    reply: Key,
    handle: ({ deps, actor, params, body }) => transferKey(deps, actor, params.id, body.ownerId),
  }),

  transferAgent: route({
    method: 'POST',
    path: '/api/agents/:id/transfer',
    summary: 'Give an agent another owner',
    access: 'manage',
    body: TransferInput,
    example: { ownerId: 'per_1' },
    reply: Agent,
    handle: ({ deps, actor, params, body }) => transferAgent(deps, actor, params.id, body.ownerId),
  }),

  transferTrigger: route({
    method: 'POST',
    path: '/api/triggers/:id/transfer',
    summary: 'Give a trigger another owner. It is paused, and loses its secret',
    access: 'manage',
    body: TransferInput,
    example: { ownerId: 'per_1' },
    reply: Trigger,
    handle: ({ deps, actor, params, body }) =>
      transferTrigger(deps, actor, params.id, body.ownerId),
  }),
}
