import {
  CreateTriggerInput,
  createTrigger,
  deleteTrigger,
  EditTriggerInput,
  editTrigger,
  Firing,
  getTrigger,
  listFirings,
  listTriggers,
  NewTrigger,
  Preview,
  PreviewInput,
  pauseTrigger,
  previewSchedule,
  Receipt,
  RotateSecretInput,
  RunNowInput,
  receiveWebhook,
  resumeTrigger,
  rotateSecret,
  runTriggerNow,
  Secret,
  Trigger,
  TriggerSummary,
} from '../../lib/channels/index.ts'
import { limits, PageQuery, pageOf } from '../../lib/kernel/index.ts'
import { readBytes } from '../http/read-body.ts'
import { route } from '../http/route.ts'

const schedule = { repeat: 'daily', time: '09:00', timeZone: 'Europe/Paris' } as const

export const triggerRoutes = {
  listTriggers: route({
    method: 'GET',
    path: '/api/triggers',
    summary: "List your triggers, or as an admin everyone's",
    access: 'build',
    query: PageQuery,
    reply: pageOf(TriggerSummary),
    handle: ({ deps, actor, query }) => listTriggers(deps, actor, query),
  }),

  createTrigger: route({
    method: 'POST',
    path: '/api/triggers',
    summary: 'Have a schedule or a webhook start an agent or a flow, with your rights',
    access: 'build',
    body: CreateTriggerInput,
    example: {
      name: 'Morning briefing',
      agentId: 'agt_example',
      text: 'Write the briefing.',
      maxCostUsd: '0.50',
      source: { type: 'schedule', schedule },
    },
    reply: NewTrigger,
    status: 201,
    handle: ({ deps, actor, body }) => createTrigger(deps, actor, body),
  }),

  previewSchedule: route({
    method: 'POST',
    path: '/api/triggers/preview',
    summary: 'List the next times of a schedule, without saving it',
    access: 'build',
    body: PreviewInput,
    example: { schedule },
    reply: Preview,
    handle: async ({ deps, actor, body }) => previewSchedule(deps, actor, body),
  }),

  getTrigger: route({
    method: 'GET',
    path: '/api/triggers/:id',
    summary: 'Read a trigger, with its next runs or its URL',
    access: 'build',
    reply: Trigger,
    handle: ({ deps, actor, params }) => getTrigger(deps, actor, params.id),
  }),

  editTrigger: route({
    method: 'PATCH',
    path: '/api/triggers/:id',
    summary: 'Change a trigger that you own',
    access: 'build',
    body: EditTriggerInput,
    example: { name: 'Daily briefing' },
    reply: Trigger,
    handle: ({ deps, actor, params, body }) => editTrigger(deps, actor, params.id, body),
  }),

  deleteTrigger: route({
    method: 'DELETE',
    path: '/api/triggers/:id',
    summary: 'Delete a trigger. Its runs stay',
    access: 'build',
    reply: Trigger.pick({ id: true }),
    handle: ({ deps, actor, params }) => deleteTrigger(deps, actor, params.id),
  }),

  pauseTrigger: route({
    method: 'POST',
    path: '/api/triggers/:id/pause',
    summary: 'Stop a trigger from firing',
    access: 'build',
    reply: Trigger,
    handle: ({ deps, actor, params }) => pauseTrigger(deps, actor, params.id),
  }),

  resumeTrigger: route({
    method: 'POST',
    path: '/api/triggers/:id/resume',
    summary: 'Let a trigger that you own fire again',
    access: 'build',
    reply: Trigger,
    handle: ({ deps, actor, params }) => resumeTrigger(deps, actor, params.id),
  }),

  listFirings: route({
    method: 'GET',
    path: '/api/triggers/:id/firings',
    summary: "List a trigger's history, newest first",
    access: 'build',
    query: PageQuery,
    reply: pageOf(Firing),
    handle: ({ deps, actor, params, query }) => listFirings(deps, actor, params.id, query),
  }),

  runTriggerNow: route({
    method: 'POST',
    path: '/api/triggers/:id/firings',
    summary: 'Fire a trigger that you own now. The reply says whether a run started',
    access: 'build',
    body: RunNowInput,
    example: {},
    idempotent: true,
    reply: Firing,
    status: 201,
    handle: ({ deps, actor, params, body, idempotencyKey }) =>
      runTriggerNow(deps, actor, params.id, { ...body, idempotencyKey }),
  }),

  rotateSecret: route({
    method: 'POST',
    path: '/api/triggers/:id/secret',
    summary: 'Give a webhook that you own a new secret',
    access: 'build',
    body: RotateSecretInput,
    example: { keepPrevious: true },
    reply: Secret,
    status: 201,
    handle: ({ deps, actor, params, body }) => rotateSecret(deps, actor, params.id, body),
  }),

  receiveWebhook: route({
    method: 'POST',
    path: '/api/webhooks/:tenantId/:triggerId',
    summary: 'Deliver an event to a webhook trigger',
    access: 'public',
    signed: true,
    reply: Receipt,
    status: 202,
    handle: async ({ deps, params, c }) =>
      receiveWebhook(deps, params, {
        id: c.req.header('webhook-id'),
        timestamp: c.req.header('webhook-timestamp'),
        signature: c.req.header('webhook-signature'),
        body: await readBytes(c, limits.webhookBytes),
      }),
  }),
}
