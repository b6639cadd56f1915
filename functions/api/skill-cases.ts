import { pageOf } from '../../lib/kernel/index.ts'
import {
  AddCaseInput,
  Case,
  CaseSummary,
  deleteCase,
  EditCaseInput,
  editCase,
  getCase,
  listCases,
} from '../../lib/skills/index.ts'
import { CaseDraft, CaseDraftQuery, draftCase, saveCase } from '../../lib/studio/index.ts'
import { route } from '../http/route.ts'

export const skillCaseRoutes = {
  listCases: route({
    method: 'GET',
    path: '/api/skills/:id/cases',
    summary: "List an operation's example cases",
    access: 'use',
    reply: pageOf(CaseSummary),
    handle: ({ deps, actor, params }) => listCases(deps, actor, params.id),
  }),

  addCase: route({
    method: 'POST',
    path: '/api/skills/:id/cases',
    summary: 'Add a case, with an input or from a run. All who may edit the skill can read it',
    access: 'use',
    body: AddCaseInput,
    example: {
      name: 'A short notice',
      input: { document: { text: 'The office is closed on Friday.' } },
      assertions: [{ type: 'contains', text: 'Friday' }],
    },
    reply: CaseSummary,
    status: 201,
    handle: ({ deps, actor, params, body }) => saveCase(deps, actor, params.id, body),
  }),

  getCase: route({
    method: 'GET',
    path: '/api/skills/:id/cases/:caseId',
    summary: 'Read a case with its input',
    access: 'use',
    reply: Case,
    handle: ({ deps, actor, params }) => getCase(deps, actor, params.id, params.caseId),
  }),

  editCase: route({
    method: 'PATCH',
    path: '/api/skills/:id/cases/:caseId',
    summary: "Change a case's name, input or assertions",
    access: 'use',
    body: EditCaseInput,
    example: { assertions: [{ type: 'max_words', count: 20 }] },
    reply: CaseSummary,
    handle: ({ deps, actor, params: { id, caseId }, body }) =>
      editCase(deps, actor, { skillId: id, caseId }, body),
  }),

  deleteCase: route({
    method: 'DELETE',
    path: '/api/skills/:id/cases/:caseId',
    summary: 'Delete a case',
    access: 'use',
    reply: CaseSummary,
    handle: ({ deps, actor, params }) => deleteCase(deps, actor, params.id, params.caseId),
  }),

  draftCase: route({
    method: 'GET',
    path: '/api/runs/:id/case',
    summary: "See what one of the caller's runs of an operation would be as a case",
    access: 'use',
    query: CaseDraftQuery,
    reply: CaseDraft,
    handle: ({ deps, actor, params, query }) => draftCase(deps, actor, params.id, query),
  }),
}
