import { BookOpenText, ChevronDown, Plus, Sparkles, Store, Upload } from 'lucide-react'
import { useLocation } from 'wouter'
import { useSession } from '../../app/session.ts'
import { ButtonLink, Menu, MenuItem } from '../../ui/index.ts'

export function LibraryActions() {
  const [, navigate] = useLocation()
  const isBuilder = useSession().rights.includes('build')
  const trigger = (
    <>
      <Plus /> New skill <ChevronDown />
    </>
  )
  return (
    <>
      {isBuilder && (
        <ButtonLink href="/skills/catalogue" icon={Store}>
          Catalogue
        </ButtonLink>
      )}
      <Menu label="New skill" look="button" trigger={trigger}>
        <MenuItem icon={Sparkles} onSelect={() => navigate('/skills/new')}>
          New operation
        </MenuItem>
        <MenuItem icon={BookOpenText} onSelect={() => navigate('/skills/new/guidance')}>
          New guidance
        </MenuItem>
        {isBuilder && (
          <MenuItem icon={Upload} onSelect={() => navigate('/skills/import')}>
            Import a package
          </MenuItem>
        )}
      </Menu>
    </>
  )
}
