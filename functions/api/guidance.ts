import { pageOf } from '../../lib/kernel/index.ts'
import {
  Combination,
  GuidanceTemplate,
  listGuidanceCombinations,
  listGuidanceTemplates,
  TemplatesQuery,
} from '../../lib/skills/index.ts'
import { route } from '../http/route.ts'

export const guidanceRoutes = {
  listGuidanceTemplates: route({
    method: 'GET',
    path: '/api/agents/skill-templates',
    summary: 'List the templates for guidance skills',
    access: 'use',
    query: TemplatesQuery,
    reply: pageOf(GuidanceTemplate),
    handle: ({ actor, query }) => listGuidanceTemplates(actor, query),
  }),

  listGuidanceCombinations: route({
    method: 'GET',
    path: '/api/agents/skill-combinations',
    summary: 'List the recommended combinations of guidance templates',
    access: 'use',
    reply: pageOf(Combination),
    handle: ({ actor }) => listGuidanceCombinations(actor),
  }),
}
