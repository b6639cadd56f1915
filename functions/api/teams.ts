import { PageQuery, pageOf } from '../../lib/kernel/index.ts'
import {
  createTeam,
  deleteTeam,
  listTeams,
  renameTeam,
  Team,
  TeamInput,
} from '../../lib/tenants/index.ts'
import { route } from '../http/route.ts'

export const teamRoutes = {
  listTeams: route({
    method: 'GET',
    path: '/api/teams',
    summary: "List the tenant's teams",
    access: 'use',
    query: PageQuery,
    reply: pageOf(Team),
    handle: ({ deps, actor, query }) => listTeams(deps, actor, query),
  }),

  createTeam: route({
    method: 'POST',
    path: '/api/teams',
    summary: 'Create a team',
    access: 'manage',
    body: TeamInput,
    example: { name: 'Support' },
    reply: Team,
    status: 201,
    handle: ({ deps, actor, body }) => createTeam(deps, actor, body),
  }),

  renameTeam: route({
    method: 'PATCH',
    path: '/api/teams/:id',
    summary: 'Rename a team',
    access: 'manage',
    body: TeamInput,
    example: { name: 'Customer care' },
    reply: Team,
    handle: ({ deps, actor, params, body }) => renameTeam(deps, actor, params.id, body),
  }),

  deleteTeam: route({
    method: 'DELETE',
    path: '/api/teams/:id',
    summary: 'Delete a team. Its people stay in the tenant',
    access: 'manage',
    reply: Team,
    handle: ({ deps, actor, params }) => deleteTeam(deps, actor, params.id),
  }),
}
