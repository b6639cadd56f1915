import { Library, Paperclip, Plus } from 'lucide-react'
import { useState } from 'react'
import { Link } from 'wouter'
import type { LibraryView } from '../../../lib/knowledge/schema.ts'
import { usePaged } from '../../api/index.ts'
import { useSession } from '../../app/session.ts'
import {
  Button,
  ButtonLink,
  type Column,
  Empty,
  Loaded,
  LoadMore,
  Page,
  Table,
} from '../../ui/index.ts'
import { formatSize } from '../format-size.ts'
import { LibraryDialog } from './library-dialog.tsx'

const columns: Column<LibraryView>[] = [
  {
    header: 'Name',
    cell: ({ id, name }) => (
      <Link href={`/libraries/${id}`}>
        <strong>{name}</strong>
      </Link>
    ),
  },
  { header: 'Read by', cell: ({ readers }) => (readers === 'everyone' ? 'Everyone' : 'Builders') },
  { header: 'Documents', kind: 'number', cell: (row) => row.documentCount.toLocaleString('en') },
  { header: 'Size', kind: 'number', cell: ({ sizeBytes }) => formatSize(sizeBytes) },
]

export function LibrariesPage() {
  const mayCreate = useSession().rights.includes('build')
  const libraries = usePaged('GET /api/libraries')
  const [isCreating, setIsCreating] = useState(false)

  return (
    <Page
      title="Libraries"
      description="Shared documents, which people can pick wherever a skill takes one."
      actions={
        <>
          <ButtonLink href="/attachments" icon={Paperclip}>
            Your attachments
          </ButtonLink>
          {mayCreate && (
            <Button icon={Plus} variant="primary" onClick={() => setIsCreating(true)}>
              New library
            </Button>
          )}
        </>
      }
    >
      <Loaded query={libraries}>
        {(rows) =>
          rows.length === 0 ? (
            <Empty icon={Library} title="No libraries yet">
              {mayCreate
                ? 'Make one for each set of documents, such as handbooks or contracts.'
                : 'A builder can make one and share it with everyone.'}
            </Empty>
          ) : (
            <Table label="Libraries" columns={columns} rows={rows} rowKey={({ id }) => id} />
          )
        }
      </Loaded>
      <LoadMore query={libraries} />
      {isCreating && <LibraryDialog onClose={() => setIsCreating(false)} />}
    </Page>
  )
}
