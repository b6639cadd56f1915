import { RetinueError, type Right, type Role, rolesByRight } from '../kernel/index.ts'

export function rightsOf(role: Role): Right[] {
  const rights = Object.keys(rolesByRight) as Right[]
  return rights.filter((right) => rolesByRight[right].some((holder) => holder === role))
}

/** Whether the role has every right of the other. Builder and finance do not cover each other. */
export const covers = (role: Role, other: Role) =>
  rightsOf(other).every((right) => rightsOf(role).includes(right))

/** Nobody hands out, takes away or borrows rights that they lack. */
export function requireCover(actor: { role: Role }, role: Role, deed: string): void {
  if (covers(actor.role, role)) return
  throw new RetinueError('forbidden', `Only an ${role} can ${deed}. Your role is ${actor.role}.`)
}
