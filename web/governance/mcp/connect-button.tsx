import { Plug } from 'lucide-react'
import { useState } from 'react'
import type { Entry } from '../../../lib/tools/registry/schema.ts'
import { useApi } from '../../api/index.ts'
import { Button, Dialog, Loaded } from '../../ui/index.ts'
import { ConnectDialog } from './connect-dialog.tsx'

function WithConnection({ entry, onClose }: { entry: Entry; onClose(): void }) {
  const query = useApi('GET /api/registry/:id/connection', { params: { id: entry.id } })
  if (query.data) return <ConnectDialog entry={entry} connection={query.data} onClose={onClose} />
  return (
    <Dialog title={`Connect ${entry.name}`} onClose={onClose}>
      <Loaded query={query}>{() => null}</Loaded>
    </Dialog>
  )
}

export function ConnectButton({ entry }: { entry: Entry }) {
  const [isOpen, setIsOpen] = useState(false)
  const variant = entry.credential?.status === 'set' ? 'secondary' : 'primary'
  return (
    <>
      <Button variant={variant} size="small" icon={Plug} onClick={() => setIsOpen(true)}>
        {entry.credential ? 'Connect again' : 'Connect'}
      </Button>
      {isOpen && <WithConnection entry={entry} onClose={() => setIsOpen(false)} />}
    </>
  )
}
