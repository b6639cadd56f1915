import { DeleteTransaction, PutTransaction, string } from 'dynamodb-toolbox'
import {
  defineEntity,
  getItem,
  type MainTable,
  queryAll,
  queryPage,
  tenantPartition,
} from '../../aws/index.ts'
import { sha256, type TenantId } from '../../kernel/index.ts'
import { Team } from '../schema.ts'
import { addFormer, entriesOf, entryKey, isIdOf } from './store.ts'

const teams = defineEntity('Team', { id: string(), name: string() })
const teamNames = defineEntity('TeamName', {})

/** Lists name teams by name, so no two may differ only in case or spacing. */
export const foldTeamName = (name: string) =>
  name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ')

const nameKey = (tenantId: TenantId, name: string) => ({
  pk: tenantPartition(tenantId, 'TEAMNAME'),
  sk: sha256(foldTeamName(name)),
})

const unchanged = (team: Team) => ({ attr: 'name', eq: team.name }) as const

const putTeam = (table: MainTable, tenantId: TenantId, team: Team) =>
  teams(table)
    .build(PutTransaction)
    .item({ ...entryKey(tenantId, team.id), ...team })

const takeName = (table: MainTable, tenantId: TenantId, name: string) =>
  teamNames(table)
    .build(PutTransaction)
    .item(nameKey(tenantId, name))
    .options({ condition: { attr: 'pk', exists: false } })

const freeName = (table: MainTable, tenantId: TenantId, name: string) =>
  teamNames(table).build(DeleteTransaction).key(nameKey(tenantId, name))

export const findTeam = async (table: MainTable, tenantId: TenantId, id: string) =>
  isIdOf('team', id) ? getItem(table, entryKey(tenantId, id), Team) : undefined

export const pageOfTeams = (table: MainTable, tenantId: TenantId, cursor?: string) =>
  queryPage(table, { ...entriesOf(tenantId, 'team'), cursor }, Team)

export const allTeams = (table: MainTable, tenantId: TenantId) =>
  queryAll(table, entriesOf(tenantId, 'team'), Team)

/** Refused if the name is taken. */
export const addTeam = (table: MainTable, tenantId: TenantId, team: Team) => [
  takeName(table, tenantId, team.name),
  putTeam(table, tenantId, team),
]

/** Refused if the name is taken, or the team has changed since it was read. */
export function changeTeamName(table: MainTable, tenantId: TenantId, team: Team, name: string) {
  const put = putTeam(table, tenantId, { ...team, name }).options({ condition: unchanged(team) })
  if (foldTeamName(name) === foldTeamName(team.name)) return [put]
  return [put, takeName(table, tenantId, name), freeName(table, tenantId, team.name)]
}

export const dropTeam = (table: MainTable, tenantId: TenantId, team: Team, removedAt: number) => [
  teams(table)
    .build(DeleteTransaction)
    .key(entryKey(tenantId, team.id))
    .options({ condition: unchanged(team) }),
  freeName(table, tenantId, team.name),
  addFormer(table, tenantId, { ...team, removedAt }),
]
