import type { FormerPerson } from '../../lib/tenants/schema.ts'
import { usePaged } from '../api/index.ts'
import { Button, type Column, Loaded, LoadMore, Section, Table, Time } from '../ui/index.ts'

export function FormerPeople({ onReview }: { onReview(person: FormerPerson): void }) {
  const query = usePaged('GET /api/former-people')
  if (query.isPending || query.data?.length === 0) return null

  const columns: Column<FormerPerson>[] = [
    { header: 'Name', cell: ({ name }) => name },
    { header: 'Gone', cell: ({ removedAt }) => <Time at={removedAt} /> },
    {
      header: 'Actions',
      kind: 'actions',
      cell: (person) => (
        <Button
          size="small"
          aria-label={`Belongings of ${person.name}`}
          onClick={() => onReview(person)}
        >
          Belongings
        </Button>
      ),
    },
  ]
  return (
    <Section
      title="Former people"
      description="Their keys and agents go on working until you revoke or withdraw them. Their triggers start nothing until you transfer them."
    >
      <Loaded query={query}>
        {(rows) => (
          <Table label="Former people" columns={columns} rows={rows} rowKey={({ id }) => id} />
        )}
      </Loaded>
      <LoadMore query={query} />
    </Section>
  )
}
