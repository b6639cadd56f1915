import './people.css'
import { Pencil, Plus, Trash2, Users } from 'lucide-react'
import { useState } from 'react'
import type { Team } from '../../lib/tenants/schema.ts'
import { api, refresh, useAll } from '../api/index.ts'
import {
  Button,
  type Column,
  Confirm,
  Empty,
  Loaded,
  Menu,
  MenuItem,
  Page,
  Table,
} from '../ui/index.ts'
import { sortedByName } from './by-name.ts'
import { countPeople } from './count-people.ts'
import { TeamMembersDialog } from './team-members-dialog.tsx'
import { TeamNameDialog } from './team-name-dialog.tsx'

type Open = { dialog: 'name'; team?: Team } | { dialog: 'members' | 'delete'; team: Team }

async function deleteTeam({ id }: Team) {
  await api('DELETE /api/teams/:id', { params: { id } })
  await refresh('GET /api/teams', 'GET /api/people')
}

export function TeamsPage() {
  const teams = useAll('GET /api/teams')
  const people = useAll('GET /api/people').data
  const [open, setOpen] = useState<Open>()
  const close = () => setOpen(undefined)

  const columns: Column<Team>[] = [
    { header: 'Name', cell: ({ name }) => <span className="person-name">{name}</span> },
    {
      header: 'People',
      cell: (team) => (
        <Button size="small" icon={Users} onClick={() => setOpen({ dialog: 'members', team })}>
          {people
            ? countPeople(people.filter(({ teamIds }) => teamIds.includes(team.id)).length)
            : 'People'}
        </Button>
      ),
    },
    {
      header: 'Actions',
      kind: 'actions',
      cell: (team) => (
        <Menu label={`Actions for ${team.name}`}>
          <MenuItem icon={Pencil} onSelect={() => setOpen({ dialog: 'name', team })}>
            Rename
          </MenuItem>
          <MenuItem icon={Trash2} danger onSelect={() => setOpen({ dialog: 'delete', team })}>
            Delete
          </MenuItem>
        </Menu>
      ),
    },
  ]

  return (
    <Page
      title="Teams"
      description="Deploy an agent to a team, and see what each team spends."
      actions={
        <Button icon={Plus} variant="primary" onClick={() => setOpen({ dialog: 'name' })}>
          New team
        </Button>
      }
    >
      <Loaded query={teams}>
        {(rows) =>
          rows.length === 0 ? (
            <Empty icon={Users} title="No teams yet">
              Make one here, or name teams in a list of people that you invite.
            </Empty>
          ) : (
            <Table
              label="Teams"
              columns={columns}
              rows={sortedByName(rows)}
              rowKey={({ id }) => id}
            />
          )
        }
      </Loaded>

      {open?.dialog === 'name' && <TeamNameDialog team={open.team} onClose={close} />}
      {open?.dialog === 'members' && <TeamMembersDialog team={open.team} onClose={close} />}
      {open?.dialog === 'delete' && (
        <Confirm
          title={`Delete ${open.team.name}?`}
          confirmLabel="Delete"
          onConfirm={() => deleteTeam(open.team)}
          onClose={close}
        >
          Its people stay, but lose the agents that are deployed to this team. Past costs keep its
          name.
        </Confirm>
      )}
    </Page>
  )
}
