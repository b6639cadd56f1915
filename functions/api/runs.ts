import { cancelRun, getRun, RunView, StartRunInput, startRun } from '../../lib/runs/index.ts'
import { route } from '../http/route.ts'

const Accepted = RunView.pick({ id: true })

export const runRoutes = {
  startRun: route({
    method: 'POST',
    path: '/api/runs',
    summary: 'Hand an agent a task as a deferred run',
    access: 'use',
    body: StartRunInput,
    example: { agentId: 'agt_example', text: 'Draft a plan for the launch.' },
    idempotent: true,
    reply: Accepted,
    status: 202,
    handle: ({ deps, actor, body, idempotencyKey }) =>
      startRun(deps, actor, { ...body, idempotencyKey }),
  }),

  getRun: route({
    method: 'GET',
    path: '/api/runs/:id',
    summary: "Read a run's status, output, cost and children",
    access: 'use',
    reply: RunView,
    handle: ({ deps, actor, params }) => getRun(deps, actor, params.id),
  }),

  cancelRun: route({
    method: 'POST',
    path: '/api/runs/:id/cancel',
    summary: 'Stop a run and all that it started',
    access: 'use',
    reply: Accepted,
    status: 202,
    handle: ({ deps, actor, params }) => cancelRun(deps, actor, params.id),
  }),
}
