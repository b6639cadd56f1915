import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import type { DocumentView } from '../../../lib/knowledge/schema.ts'
import { api } from '../../api/index.ts'
import { FormDialog, TextField } from '../../ui/index.ts'
import { refreshDocuments } from '../use-documents.ts'

export function RenameDialog({ document, onClose }: { document: DocumentView; onClose(): void }) {
  const { id, revision } = document
  const [name, setName] = useState(document.name)
  const save = useMutation({
    mutationFn: () => api('PATCH /api/documents/:id', { params: { id }, body: { name, revision } }),
    onSettled: refreshDocuments,
  })
  return (
    <FormDialog
      title="Rename the document"
      submitLabel="Rename"
      action={save}
      onSubmit={() => save.mutate(undefined, { onSuccess: onClose })}
      onClose={onClose}
    >
      <TextField name="name" label="Name" dir="auto" required value={name} onChange={setName} />
    </FormDialog>
  )
}
