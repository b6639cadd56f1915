import {
  BudgetsPage,
  CostSettingsPage,
  CostsPage,
  SkillCostsPage,
  StatementsPage,
} from './lazy-pages.ts'

const period = ['period', 'from', 'to']

/** The screens of those who look after the tenant's money. */
export const finance = [
  { path: '/costs', label: 'Overview', page: CostsPage, keeps: period },
  { path: '/costs/skills', label: 'Skills', page: SkillCostsPage, keeps: period },
  { path: '/costs/budgets', label: 'Budgets', page: BudgetsPage },
  { path: '/costs/statements', label: 'Statements', page: StatementsPage },
  { path: '/costs/settings', label: 'Settings', page: CostSettingsPage },
]
