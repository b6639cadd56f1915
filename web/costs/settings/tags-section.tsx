import { Pencil, Plus, Tags, Trash2 } from 'lucide-react'
import { useState } from 'react'
import type { Tag } from '../../../lib/money/tags/schema.ts'
import { api, refresh, useAll } from '../../api/index.ts'
import {
  Button,
  type Column,
  Confirm,
  Empty,
  Loaded,
  Menu,
  MenuItem,
  Section,
  Table,
} from '../../ui/index.ts'
import { TagDialog } from './tag-dialog.tsx'
import { type Holder, holderKinds, useHolders } from './tag-holders.ts'

type Open = { dialog: 'edit'; tag?: Tag } | { dialog: 'delete'; tag: Tag }

const mostNamed = 5

function GivenTo({ tag, holders }: { tag: Tag; holders: Holder[] }) {
  const ids = new Set(tag.holderIds)
  const given = holders.filter(({ id }) => ids.has(id))
  if (given.length === 0) return <span className="muted">Only work that names it</span>

  const lines = holderKinds.map(({ kind, one, many }) => {
    const names = given.filter((holder) => holder.kind === kind).map(({ name }) => name)
    if (names.length === 0) return null
    return (
      <div key={kind}>
        <span className="muted">{names.length === 1 ? one : many}: </span>
        {names.slice(0, mostNamed).join(', ')}
        {names.length > mostNamed && ` and ${names.length - mostNamed} more`}
      </div>
    )
  })
  return <div>{lines}</div>
}

async function deleteTag({ id }: Tag) {
  await api('DELETE /api/tags/:id', { params: { id } })
  await refresh('GET /api/tags')
}

function TagTable(props: { tags: Tag[]; holders: Holder[]; onOpen(open: Open): void }) {
  const { tags, holders, onOpen } = props
  if (tags.length === 0) {
    return (
      <Empty icon={Tags} title="No tags yet">
        Make one for each cost centre, and give it to teams, people, keys or agents.
      </Empty>
    )
  }

  const columns: Column<Tag>[] = [
    { header: 'Tag', cell: ({ name }) => <strong className="cost-setting-name">{name}</strong> },
    { header: 'Given to', cell: (tag) => <GivenTo tag={tag} holders={holders} /> },
    {
      header: 'Actions',
      kind: 'actions',
      cell: (tag) => (
        <Menu label={`Actions for ${tag.name}`}>
          <MenuItem icon={Pencil} onSelect={() => onOpen({ dialog: 'edit', tag })}>
            Edit
          </MenuItem>
          <MenuItem icon={Trash2} danger onSelect={() => onOpen({ dialog: 'delete', tag })}>
            Delete
          </MenuItem>
        </Menu>
      ),
    },
  ]
  return <Table label="Tags" columns={columns} rows={tags} rowKey={({ id }) => id} />
}

export function TagsSection() {
  const tags = useAll('GET /api/tags')
  const holders = useHolders()
  const [open, setOpen] = useState<Open>()
  const close = () => setOpen(undefined)
  const loaded = tags.data && holders.data && { tags: tags.data, holders: holders.data }

  return (
    <Section
      title="Cost-centre tags"
      description="Each call gets one tag. The one that its request or trigger names comes first, then that of its agent, its person or key, and its team."
      actions={
        <Button icon={Plus} disabled={!loaded} onClick={() => setOpen({ dialog: 'edit' })}>
          New tag
        </Button>
      }
    >
      <Loaded query={{ ...(tags.error ? tags : holders), data: loaded }}>
        {(data) => <TagTable {...data} onOpen={setOpen} />}
      </Loaded>
      {open?.dialog === 'edit' && loaded && (
        <TagDialog tag={open.tag} {...loaded} onClose={close} />
      )}
      {open?.dialog === 'delete' && (
        <Confirm
          title={`Delete ${open.tag.name}?`}
          confirmLabel="Delete"
          onConfirm={() => deleteTag(open.tag)}
          onClose={close}
        >
          Past costs keep its name. Programs that name it in their requests will be refused.
        </Confirm>
      )}
    </Section>
  )
}
