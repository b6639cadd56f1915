import { Pause, Play, RotateCw, Share2, Square } from 'lucide-react'
import { useState } from 'react'
import type { RunState } from '../../../lib/runs/views/schema.ts'
import { api, refresh, useAction } from '../../api/index.ts'
import { Button, toastError } from '../../ui/index.ts'
import { CancelRunDialog } from '../cancel-run-dialog.tsx'
import { RetryDialog } from './retry-dialog.tsx'
import { ShareDialog } from './share-dialog.tsx'

const steering = { refreshes: ['GET /api/runs/:id/state'], onError: toastError } as const

export function RunActions({ state }: { state: RunState }) {
  const { id, may } = state
  const params = { id }
  const [dialog, setDialog] = useState<'share' | 'retry' | 'cancel'>()
  const close = () => setDialog(undefined)
  const pause = useAction('POST /api/runs/:id/pause', steering)
  const resume = useAction('POST /api/runs/:id/resume', steering)
  const toggle = may.resume ? resume : pause

  async function cancel() {
    await api('POST /api/runs/:id/cancel', { params })
    await refresh('GET /api/runs/:id/state')
  }

  return (
    <>
      {may.share && (
        <Button icon={Share2} onClick={() => setDialog('share')}>
          Share
        </Button>
      )}
      {(may.pause || may.resume) && (
        <Button
          icon={may.resume ? Play : Pause}
          variant={may.resume ? 'primary' : 'secondary'}
          busy={toggle.isPending}
          onClick={() => toggle.mutate({ params })}
        >
          {may.resume ? 'Resume' : 'Pause'}
        </Button>
      )}
      {may.cancel && (
        <Button icon={Square} onClick={() => setDialog('cancel')}>
          Cancel run
        </Button>
      )}
      {may.retry && (
        <Button icon={RotateCw} variant="primary" onClick={() => setDialog('retry')}>
          Retry
        </Button>
      )}

      {dialog === 'share' && <ShareDialog runId={id} onClose={close} />}
      {dialog === 'retry' && <RetryDialog state={state} onClose={close} />}
      {dialog === 'cancel' && <CancelRunDialog onConfirm={cancel} onClose={close} />}
    </>
  )
}
