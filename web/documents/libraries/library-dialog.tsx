import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import { useLocation } from 'wouter'
import type { LibraryView } from '../../../lib/knowledge/schema.ts'
import { api } from '../../api/index.ts'
import { Choices, FormDialog, TextField } from '../../ui/index.ts'
import { refreshDocuments } from '../use-documents.ts'

const readerOptions = [
  {
    value: 'everyone',
    label: 'Everyone',
    hint: 'All people and keys of the organisation can open its documents and give them to skills.',
  },
  { value: 'builders', label: 'Builders only', hint: 'Builders, admins and owners.' },
] as const

/** Edits the library, or with none, creates one and opens it. */
export function LibraryDialog({ library, onClose }: { library?: LibraryView; onClose(): void }) {
  const [, navigate] = useLocation()
  const [name, setName] = useState(library?.name ?? '')
  const [readers, setReaders] = useState(library?.readers ?? 'everyone')
  const [revision] = useState(library?.revision)

  const save = useMutation({
    mutationFn: () =>
      library
        ? api('PATCH /api/libraries/:id', {
            params: { id: library.id },
            body: { name, readers, revision },
          })
        : api('POST /api/libraries', { body: { name, readers } }),
    onSettled: refreshDocuments,
  })
  const onSuccess = ({ id }: LibraryView) => (library ? onClose() : navigate(`/libraries/${id}`))

  return (
    <FormDialog
      title={library ? 'Library settings' : 'New library'}
      submitLabel={library ? 'Save' : 'Create'}
      action={save}
      onSubmit={() => save.mutate(undefined, { onSuccess })}
      onClose={onClose}
    >
      <TextField
        name="name"
        label="Name"
        required
        maxLength={120}
        value={name}
        onChange={setName}
      />
      <Choices
        name="readers"
        label="Who can read it"
        options={readerOptions}
        value={readers}
        onChange={setReaders}
      />
    </FormDialog>
  )
}
