import { FileUp } from 'lucide-react'
import { useRef, useState } from 'react'
import { limits } from '../../lib/kernel/limits.ts'
import type { Role } from '../../lib/kernel/schema.ts'
import { useAction } from '../api/index.ts'
import { useSession } from '../app/session.ts'
import { Button, FormDialog, Select, TextArea, toastError } from '../ui/index.ts'
import { InviteReviewDialog } from './invite-review-dialog.tsx'
import { roleOptionsFor } from './roles.ts'

const example = 'Email, Name, Role, Teams\naccounts@example.com, Accounts, finance, Back office'

function ChooseFile({ onRead }: { onRead(text: string): void }) {
  const input = useRef<HTMLInputElement>(null)

  async function read(file: File) {
    if (file.size > limits.requestBytes || /\.(xlsx?|ods|numbers)$/i.test(file.name)) {
      throw new Error(`Save it as CSV, with ${limits.invitationRows} people at most.`)
    }
    onRead(await file.text())
  }

  return (
    <div className="row">
      <Button icon={FileUp} size="small" onClick={() => input.current?.click()}>
        Choose a CSV file
      </Button>
      <input
        ref={input}
        type="file"
        accept=".csv,.tsv,.txt"
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0]
          if (file) read(file).catch(toastError)
          // Or choosing the same file again, once it is mended, would go unnoticed.
          target.value = ''
        }}
      />
    </div>
  )
}

export function InviteListDialog({ onClose }: { onClose(): void }) {
  const roles = roleOptionsFor(useSession())
  const [list, setList] = useState('')
  const [role, setRole] = useState<Role>('member')
  const preview = useAction('POST /api/invitations')

  if (preview.data) {
    return (
      <InviteReviewDialog
        input={{ list, role }}
        preview={preview.data}
        onBack={preview.reset}
        onClose={onClose}
      />
    )
  }
  return (
    <FormDialog
      title="Invite a list"
      description="You will see what happens to each row before anyone is invited."
      wide
      submitLabel="Preview"
      action={preview}
      onSubmit={() => preview.mutate({ body: { list, role, preview: true } })}
      onClose={onClose}
    >
      <TextArea
        name="list"
        label="Addresses"
        hint="Paste from a mail program or a sheet. Under a header row, give names, roles and teams too."
        placeholder={example}
        rows={8}
        spellCheck={false}
        value={list}
        onChange={setList}
        required
      />
      <ChooseFile onRead={setList} />
      <Select
        name="role"
        label="Role, where the list gives none"
        value={role}
        options={roles}
        onChange={setRole}
      />
    </FormDialog>
  )
}
