import {
  BudgetsPage,
  CostSettingsPage,
  CostsPage,
  SkillCostsPage,
  StatementsPage,
} from './lazy-pages.ts'

/** The screens of those who look after the tenant's money. */
export const finance = [
  { path: '/costs', label: 'Overview', page: CostsPage },
  { path: '/costs/skills', label: 'Skills', page: SkillCostsPage },
  { path: '/costs/budgets', label: 'Budgets', page: BudgetsPage },
  { path: '/costs/statements', label: 'Statements', page: StatementsPage },
  { path: '/costs/settings', label: 'Settings', page: CostSettingsPage },
]
