import { FlaskConical } from 'lucide-react'
import { lazy, Suspense, useState } from 'react'
import { useApi } from '../../api/index.ts'
import { useSession } from '../../app/session.ts'
import { Button, IconButton } from '../../ui/index.ts'

// The chat page shows the button, and stays small without the form.
const SaveCaseDialog = lazy(async () => ({
  default: (await import('./save-case-dialog.tsx')).SaveCaseDialog,
}))

type Props = {
  runId: string
  /** The skill whose unsaved changes the run has tried. */
  skillId?: string
  look?: 'icon' | 'small'
}

const label = 'Save as a case'

export function SaveAsCase({ runId, skillId, look }: Props) {
  const isBuilder = useSession().rights.includes('build')
  const [isOpen, setIsOpen] = useState(false)
  // Others keep cases only for their own skills, so for them it asks before it offers.
  const draft = useApi('GET /api/runs/:id/case', {
    params: { id: runId },
    query: { skillId },
    options: { enabled: isOpen || !isBuilder, staleTime: Number.POSITIVE_INFINITY },
  })
  if (!isBuilder && !draft.data?.skill) return null

  const button = {
    icon: FlaskConical,
    size: look && ('small' as const),
    onClick: () => setIsOpen(true),
  }
  return (
    <>
      {look === 'icon' ? (
        <IconButton {...button} label={label} />
      ) : (
        <Button {...button}>{label}</Button>
      )}
      {isOpen && (
        <Suspense>
          <SaveCaseDialog runId={runId} draft={draft} onClose={() => setIsOpen(false)} />
        </Suspense>
      )}
    </>
  )
}
