import { PageQuery, pageOf } from '../../lib/kernel/index.ts'
import { Belongings, removePerson } from '../../lib/lifecycle/index.ts'
import {
  Colleague,
  copyLink,
  EditPersonInput,
  editPerson,
  Invitation,
  InvitationReport,
  InviteListInput,
  InvitePersonInput,
  inviteList,
  invitePerson,
  listColleagues,
  listPeople,
  Person,
  SignInLink,
} from '../../lib/tenants/index.ts'
import { route } from '../http/route.ts'

export const peopleRoutes = {
  listPeople: route({
    method: 'GET',
    path: '/api/people',
    summary: "List the tenant's people, with their roles and teams",
    access: 'manage',
    query: PageQuery,
    reply: pageOf(Person),
    handle: ({ deps, actor, query }) => listPeople(deps, actor, query),
  }),

  listColleagues: route({
    method: 'GET',
    path: '/api/colleagues',
    summary: 'List the people to deploy an agent to, or to share a run with',
    access: 'use',
    query: PageQuery,
    reply: pageOf(Colleague),
    handle: ({ deps, actor, query }) => listColleagues(deps, actor, query),
  }),

  invitePerson: route({
    method: 'POST',
    path: '/api/people',
    summary: 'Invite one person',
    access: 'manage',
    body: InvitePersonInput,
    example: { email: 'newcomer@example.com', role: 'member' },
    reply: Invitation,
    status: 201,
    handle: ({ deps, actor, body }) => invitePerson(deps, actor, body),
  }),

  inviteList: route({
    method: 'POST',
    path: '/api/invitations',
    summary: 'Invite the people in a pasted list or CSV, or preview doing so',
    access: 'manage',
    body: InviteListInput,
    example: { list: 'Email,Role,Teams\naccounts@example.com,finance,Back office', preview: true },
    reply: InvitationReport,
    handle: ({ deps, actor, body }) => inviteList(deps, actor, body),
  }),

  editPerson: route({
    method: 'PATCH',
    path: '/api/people/:id',
    summary: "Change a person's name, role or teams",
    access: 'manage',
    body: EditPersonInput,
    example: { role: 'builder' },
    reply: Person,
    handle: ({ deps, actor, params, body }) => editPerson(deps, actor, params.id, body),
  }),

  copyLink: route({
    method: 'POST',
    path: '/api/people/:id/sign-in-link',
    summary: 'Make a one-time sign-in link to pass on to a person',
    access: 'manage',
    reply: SignInLink,
    status: 201,
    handle: ({ deps, actor, params }) => copyLink(deps, actor, params.id),
  }),

  removePerson: route({
    method: 'DELETE',
    path: '/api/people/:id',
    summary: "End a person's access at once, and list what they owned",
    access: 'manage',
    reply: Belongings,
    handle: ({ deps, actor, params }) => removePerson(deps, actor, params.id),
  }),
}
