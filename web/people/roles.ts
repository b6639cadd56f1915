import type { Role } from '../../lib/kernel/schema.ts'
import type { Session } from '../app/session.ts'

export const roleLabels: Record<Role, string> = {
  member: 'Member',
  builder: 'Builder',
  finance: 'Finance',
  admin: 'Admin',
  owner: 'Owner',
}

const roleHints: Record<Role, string> = {
  member: 'Chats and runs skills.',
  builder: 'Also builds and deploys agents.',
  finance: 'A member who also sees costs and sets the budget.',
  admin: 'All of these, and manages people and keys.',
  owner: 'An admin who also manages owners.',
}

export const roleOption = <R extends Role>(role: R) => ({
  value: role,
  label: roleLabels[role],
  hint: roleHints[role],
})

/** Whether an admin or owner may give this role, or act on someone who has it. */
export const mayManage = (session: Session, role: Role) =>
  role !== 'owner' || session.rights.includes('own')

export const roleOptionsFor = (session: Session) =>
  (Object.keys(roleLabels) as Role[]).filter((role) => mayManage(session, role)).map(roleOption)
