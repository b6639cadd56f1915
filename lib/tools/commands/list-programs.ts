import { type Actor, type Page, requireRight } from '../../kernel/index.ts'
import type { ToolDeps } from '../deps.ts'
import type { Program } from './schema.ts'

/** What the operator allows, by name. Where a program is installed is not a tenant's business. */
export function listPrograms(deps: Pick<ToolDeps, 'sandbox'>, actor: Actor): Page<Program> {
  requireRight(actor, 'manage')
  return { items: deps.sandbox.programs.toSorted().map((name) => ({ name })), next: null }
}
