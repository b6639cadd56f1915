import type { MainTable, Write } from '../../aws/index.ts'
import { RetinueError } from '../../kernel/index.ts'
import { type StoredPerson, stillAsRead } from '../directory/person-store.ts'
import { findOwner } from './find-owner.ts'

/**
 * The checks to commit when someone gives up their role. Two owners who leave at once each see
 * the other; the check fails for whoever commits second, who then finds no other owner.
 */
export async function keepAnOwner(table: MainTable, leaver: StoredPerson): Promise<Write[]> {
  if (leaver.role !== 'owner') return []

  const other = await findOwner(table, leaver.tenantId, leaver.id)
  if (other) return [stillAsRead(table, other)]
  throw new RetinueError('last_owner', 'This is the only owner. Make someone else an owner first.')
}
