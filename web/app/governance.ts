import { BuiltInPage, DecisionsPage, RegistryPage, RulesPage } from './lazy-pages.ts'

/** The screens of those who say what agents may do. */
export const governance = [
  // The first is where the sidebar leads.
  { path: '/governance', label: 'Registry', page: RegistryPage },
  { path: '/governance/search', label: 'Built in', page: BuiltInPage },
  { path: '/governance/rules', label: 'Rules', page: RulesPage },
  { path: '/governance/decisions', label: 'Decisions', page: DecisionsPage },
]
