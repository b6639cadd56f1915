import {
  DaysQuery,
  GuidanceCostDetail,
  reportGuidance,
  reportSkill,
  reportSkills,
  SkillCostDetail,
  SkillCostReport,
} from '../../lib/money/index.ts'
import { route } from '../http/route.ts'

export const skillCostRoutes = {
  reportSkills: route({
    method: 'GET',
    path: '/api/costs/skills',
    summary: 'Report what each skill and version cost, in all and per call',
    access: 'finance',
    query: DaysQuery,
    reply: SkillCostReport,
    handle: ({ deps, actor, query }) => reportSkills(deps, actor, query),
  }),

  reportSkill: route({
    method: 'GET',
    path: '/api/costs/skills/:skill',
    summary: 'Report one skill, by its name, with its days, its histogram and its users',
    access: 'finance',
    query: DaysQuery,
    reply: SkillCostDetail,
    handle: ({ deps, actor, params, query }) => reportSkill(deps, actor, params.skill, query),
  }),

  reportGuidance: route({
    method: 'GET',
    path: '/api/costs/guidance/:skill',
    summary: "Report one guidance skill's share of what prompts cost, by version and by day",
    access: 'finance',
    query: DaysQuery,
    reply: GuidanceCostDetail,
    handle: ({ deps, actor, params, query }) => reportGuidance(deps, actor, params.skill, query),
  }),
}
