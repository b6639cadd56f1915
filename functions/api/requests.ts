import { PageQuery, pageOf } from '../../lib/kernel/index.ts'
import {
  DecideInput,
  decideRequest,
  getRequest,
  listRequests,
  listRequestsOfRun,
  RequestQuery,
  RequestSummary,
  RequestView,
} from '../../lib/runs/index.ts'
import { route } from '../http/route.ts'

export const requestRoutes = {
  listRequests: route({
    method: 'GET',
    path: '/api/requests',
    summary: 'List the approvals and questions that wait for you',
    access: 'use',
    query: RequestQuery,
    reply: pageOf(RequestSummary),
    handle: ({ deps, actor, query }) => listRequests(deps, actor, query),
  }),

  listRequestsOfRun: route({
    method: 'GET',
    path: '/api/runs/:id/requests',
    summary: 'List the approvals and questions that your run waits for, at any depth',
    access: 'use',
    query: PageQuery,
    reply: pageOf(RequestSummary),
    handle: ({ deps, actor, params, query }) => listRequestsOfRun(deps, actor, params.id, query),
  }),

  getRequest: route({
    method: 'GET',
    path: '/api/requests/:id',
    summary: 'Read a request, with its work and any decision',
    access: 'use',
    reply: RequestView,
    handle: ({ deps, actor, params }) => getRequest(deps, actor, params.id),
  }),

  decideRequest: route({
    method: 'POST',
    path: '/api/requests/:id/decision',
    summary: 'Approve, send back, reject or answer a request',
    access: 'use',
    body: DecideInput,
    example: { action: 'approve' },
    reply: RequestView,
    handle: ({ deps, actor, params, body }) => decideRequest(deps, actor, params.id, body),
  }),
}
