import { Play } from 'lucide-react'
import { lazy, Suspense, useState } from 'react'
import { Button } from '../ui/index.ts'

const RunDialog = lazy(async () => ({
  default: (await import('./start/run-dialog.tsx')).RunDialog,
}))

/** `name` tells the button from its neighbours, for those who hear the page. */
type Props = { agentId: string; name?: string; size?: 'small' }

/** Starts the deployed version of an agent or flow in the background, and opens the run's page. */
export function RunButton({ agentId, name, size }: Props) {
  const [isOpen, setIsOpen] = useState(false)
  return (
    <>
      <Button
        icon={Play}
        size={size}
        aria-label={name && `Run ${name}`}
        onClick={() => setIsOpen(true)}
      >
        Run
      </Button>
      <Suspense>
        {isOpen && <RunDialog agentId={agentId} onClose={() => setIsOpen(false)} />}
      </Suspense>
    </>
  )
}
