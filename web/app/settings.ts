import { AuditPage, ChatAgentPage, KeysPage, PeoplePage, TeamsPage } from './lazy-pages.ts'

/** The screens of those who manage the tenant. */
export const settings = [
  { path: '/people', label: 'People', page: PeoplePage },
  { path: '/teams', label: 'Teams', page: TeamsPage },
  { path: '/chat-agent', label: 'Chat Agent', page: ChatAgentPage },
  { path: '/keys', label: 'API keys', page: KeysPage },
  { path: '/audit', label: 'Audit log', page: AuditPage },
]
