import { FileUp, RefreshCw, Trash2 } from 'lucide-react'
import { useState } from 'react'
import type { Entry } from '../../../lib/tools/registry/schema.ts'
import { refresh, useAction } from '../../api/index.ts'
import { Button, countOf, Menu, MenuItem, toast, toastError } from '../../ui/index.ts'
import { lacksCredential } from '../registry/entry-badges.tsx'
import { refreshes } from '../registry/refreshes.ts'
import { GrantButton } from './grant-button.tsx'
import { RemoveDialog } from './remove-dialog.tsx'
import { UpdateSpecDialog } from './update-spec-dialog.tsx'

function CheckButton({ id }: { id: string }) {
  const check = useAction('POST /api/registry/:id/refresh', {
    refreshes,
    onSuccess: ({ pendingCount }) =>
      toast(pendingCount ? `${countOf(pendingCount, 'change')} to review.` : 'Nothing to review.'),
    onError(error) {
      toastError(error)
      void refresh(...refreshes)
    },
  })
  return (
    <Button
      icon={RefreshCw}
      busy={check.isPending}
      onClick={() => check.mutate({ params: { id }, body: {} })}
    >
      Check for changes
    </Button>
  )
}

export function EntryActions({ entry }: { entry: Entry }) {
  const [dialog, setDialog] = useState<'update' | 'remove'>()
  const close = () => setDialog(undefined)
  return (
    <>
      {entry.kind === 'mcp' && !lacksCredential(entry) && <CheckButton id={entry.id} />}
      {entry.kind === 'openapi' && (
        <Button icon={FileUp} onClick={() => setDialog('update')}>
          Update the spec
        </Button>
      )}
      <GrantButton entry={entry} />
      <Menu label="More actions">
        <MenuItem icon={Trash2} danger onSelect={() => setDialog('remove')}>
          Remove
        </MenuItem>
      </Menu>
      {dialog === 'update' && entry.kind === 'openapi' && (
        <UpdateSpecDialog entry={entry} onClose={close} />
      )}
      {dialog === 'remove' && <RemoveDialog entry={entry} onClose={close} />}
    </>
  )
}
