import { ArrowUpFromLine, Bot, Copy, Pencil, Plus, Trash2, Wallet } from 'lucide-react'
import { useState } from 'react'
import { useLocation } from 'wouter'
import type { SkillDetail } from '../../../lib/skills/library/schema.ts'
import { useSession } from '../../app/session.ts'
import { Button, ButtonLink, Menu, MenuItem } from '../../ui/index.ts'
import { AddToAgentDialog } from './add-to-agent-dialog.tsx'
import { ChatButton } from './chat-button.tsx'
import { CopyDialog } from './copy-dialog.tsx'
import { DeleteDialog } from './delete-dialog.tsx'
import { PromoteDialog } from './promote-dialog.tsx'

const costsPathOf = ({ kind, name }: SkillDetail) =>
  `/costs/${kind === 'guidance' ? 'skills/guidance' : 'skills'}/${encodeURIComponent(name)}`

export function SkillActions({ detail }: { detail: SkillDetail }) {
  const { id, kind, scope, mayEdit, mayPromote } = detail
  const { rights } = useSession()
  const [, navigate] = useLocation()
  const [dialog, setDialog] = useState<'add' | 'copy' | 'promote' | 'delete'>()
  const close = () => setDialog(undefined)
  const seesCosts = rights.includes('finance') && scope !== 'user'

  return (
    <>
      {kind === 'operation' && <ChatButton skillId={id} />}
      {rights.includes('build') && scope !== 'user' && (
        <Button icon={Plus} onClick={() => setDialog('add')}>
          Add to an agent
        </Button>
      )}
      {rights.includes('build') && scope !== 'user' && kind === 'package' && (
        <ButtonLink href={`/skills/${id}/configure`} icon={Bot}>
          Create an agent
        </ButtonLink>
      )}
      {mayPromote && (
        <Button icon={ArrowUpFromLine} onClick={() => setDialog('promote')}>
          Promote
        </Button>
      )}
      {!mayEdit && (
        <Button icon={Copy} onClick={() => setDialog('copy')}>
          Make a copy
        </Button>
      )}
      {mayEdit && (
        <ButtonLink href={`/skills/${id}/edit`} variant="primary" icon={Pencil}>
          Edit
        </ButtonLink>
      )}
      {(mayEdit || seesCosts) && (
        <Menu label="More actions">
          {mayEdit && (
            <MenuItem icon={Copy} onSelect={() => setDialog('copy')}>
              Make a copy
            </MenuItem>
          )}
          {seesCosts && (
            <MenuItem icon={Wallet} onSelect={() => navigate(costsPathOf(detail))}>
              See what it costs
            </MenuItem>
          )}
          {mayEdit && (
            <MenuItem icon={Trash2} danger onSelect={() => setDialog('delete')}>
              Delete
            </MenuItem>
          )}
        </Menu>
      )}
      {dialog === 'add' && <AddToAgentDialog skill={detail.skill} onClose={close} />}
      {dialog === 'copy' && <CopyDialog detail={detail} onClose={close} />}
      {dialog === 'promote' && <PromoteDialog skill={detail} onClose={close} />}
      {dialog === 'delete' && <DeleteDialog skill={detail} onClose={close} />}
    </>
  )
}
