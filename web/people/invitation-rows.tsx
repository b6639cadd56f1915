import type { InvitationRow } from '../../lib/tenants/schema.ts'
import { Badge, type Column, Table } from '../ui/index.ts'
import { roleLabels } from './roles.ts'

/** In the order that rows are shown: what needs attention comes first. */
const statuses = [
  { status: 'error', label: 'To mend', tone: 'danger' },
  { status: 'not_mailed', label: 'Not mailed', tone: 'warning' },
  { status: 'ready', label: 'Ready', tone: 'accent' },
  { status: 'invited', label: 'Invited', tone: 'good' },
  { status: 'skipped', label: 'Skipped', tone: 'neutral' },
] as const

type Shown = InvitationRow & (typeof statuses)[number] & { key: string }

const columns: Column<Shown>[] = [
  {
    header: 'Person',
    cell: ({ email, name }) => (
      <>
        <span className="person-name">{email || 'No address'}</span>
        {name && <p className="muted small">{name}</p>}
      </>
    ),
  },
  { header: 'Row', cell: ({ row }) => row },
  { header: 'Role', cell: ({ role }) => role && roleLabels[role] },
  { header: 'Teams', cell: ({ teams }) => teams.join(', ') },
  {
    header: 'Status',
    cell: ({ label, tone, message }) => (
      <>
        <Badge tone={tone}>{label}</Badge>
        {message && <p className="muted small invite-message">{message}</p>}
      </>
    ),
  },
]

export function InvitationRows({ rows }: { rows: InvitationRow[] }) {
  const keyed = rows.map((row, index) => ({ ...row, key: String(index) }))
  const groups = statuses
    .map((look) => ({ look, rows: keyed.filter(({ status }) => status === look.status) }))
    .filter((group) => group.rows.length > 0)
  const shown = groups.flatMap((group) => group.rows.map((row) => ({ ...row, ...group.look })))

  return (
    <>
      <div className="row" role="status">
        {groups.map(({ look, rows: { length } }) => (
          <Badge key={look.status} tone={look.tone}>
            {length} {look.label.toLowerCase()}
          </Badge>
        ))}
      </div>
      <Table label="Rows of the list" columns={columns} rows={shown} rowKey={({ key }) => key} />
    </>
  )
}
