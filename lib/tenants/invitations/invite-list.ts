import pMap from 'p-map'
import { type Actor, hasCode, RetinueError, requireRight } from '../../kernel/index.ts'
import type { LinkDeps } from '../deps.ts'
import { findMemberEmails } from '../directory/person-store.ts'
import { allTeams, foldTeamName } from '../directory/team-store.ts'
import type { InvitationReport, InvitationRow, InviteListInput, Team } from '../schema.ts'
import { createTeam } from '../teams/create-team.ts'
import { checkEntry } from './check-entry.ts'
import { invitePerson } from './invite-person.ts'
import { readList } from './read-list.ts'

/** More at once would mostly collide on their teams, and outrun a new SES account. */
const concurrency = 4

const isReady = (row: InvitationRow) => row.status === 'ready'

const byName = (teams: Team[]) => new Map(teams.map((team) => [foldTeamName(team.name), team]))

function skipRepeats(rows: InvitationRow[], memberEmails: Set<string>): InvitationRow[] {
  const firstRows = new Map<string, number>()
  return rows.map((row) => {
    if (!isReady(row)) return row
    if (memberEmails.has(row.email)) return { ...row, status: 'skipped', message: 'Here already.' }

    const firstRow = firstRows.get(row.email)
    if (firstRow)
      return { ...row, status: 'skipped', message: `Listed before, in row ${firstRow}.` }
    firstRows.set(row.email, row.row)
    return row
  })
}

async function createTeams(deps: LinkDeps, actor: Actor, names: string[]) {
  const create = (name: string) =>
    createTeam(deps, actor, { name }).catch((error) => {
      if (!hasCode(error, 'already_exists')) throw error
    })
  await pMap(names, create, { concurrency })
}

async function inviteRow(
  deps: LinkDeps,
  actor: Actor,
  row: InvitationRow,
  teamsByName: Map<string, Team>,
): Promise<InvitationRow> {
  if (!isReady(row) || !row.role) return row

  const teamIds = row.teams.flatMap((name) => teamsByName.get(foldTeamName(name))?.id ?? [])
  const input = { email: row.email, name: row.name ?? undefined, role: row.role, teamIds }
  try {
    const { mailed } = await invitePerson(deps, actor, input)
    if (mailed) return { ...row, status: 'invited' }
    return { ...row, status: 'not_mailed', message: 'Added, but the mail failed. Copy their link.' }
  } catch (error) {
    if (!(error instanceof RetinueError)) throw error
    const status = error.code === 'already_exists' ? 'skipped' : 'error'
    return { ...row, status, message: error.message }
  }
}

/** Invites the good rows and explains the others. Safe to repeat: whoever is in is skipped. */
export async function inviteList(
  deps: LinkDeps,
  actor: Actor,
  input: InviteListInput,
): Promise<InvitationReport> {
  requireRight(actor, 'manage')

  const { entries, ignoredColumns } = readList(input.list)
  const teamsByName = byName(await allTeams(deps.table, actor.tenantId))
  const context = { inviterRole: actor.role, defaultRole: input.role, teamsByName }
  const checked = entries
    .map((entry) => checkEntry(entry, context))
    .filter((row) => input.emails?.includes(row.email) ?? true)
  const emails = checked.filter(isReady).map((row) => row.email)
  const rows = skipRepeats(checked, await findMemberEmails(deps.table, actor.tenantId, emails))

  const newTeamsByName = new Map<string, string>()
  for (const name of rows.filter(isReady).flatMap((row) => row.teams)) {
    const folded = foldTeamName(name)
    if (!teamsByName.has(folded) && !newTeamsByName.has(folded)) newTeamsByName.set(folded, name)
  }
  const newTeams = [...newTeamsByName.values()]
  if (input.preview) return { rows, newTeams, ignoredColumns }

  await createTeams(deps, actor, newTeams)
  const teams = byName(await allTeams(deps.table, actor.tenantId))
  const results = await pMap(rows, (row) => inviteRow(deps, actor, row, teams), { concurrency })
  return { rows: results, newTeams, ignoredColumns }
}
