import { fillRoster } from '../../tenants/index.ts'
import type { Migration } from './migration.ts'

/** In the order in which they run. Add to the end; `perTenant` needs the first. */
export const migrations: Migration[] = [{ id: 'list-tenants', advance: fillRoster }]
