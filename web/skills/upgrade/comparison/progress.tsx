import type { Comparison } from '../../../../lib/studio/comparisons/schema.ts'
import { useAction } from '../../../api/index.ts'
import { Button, ButtonLink, formatUsd, Notice, toastError } from '../../../ui/index.ts'

export const isUnderWay = ({ status }: Comparison) =>
  status === 'queued' || status === 'running' || status === 'waiting'

const holdUps: Partial<Record<NonNullable<Comparison['heldUpBy']>, string>> = {
  budget: 'It is waiting for a budget to have room.',
  resume: 'It is paused.',
}

export function Progress({ comparison }: { comparison: Comparison }) {
  const { cases, runId, heldUpBy, costUsd } = comparison
  const cancel = useAction('POST /api/runs/:id/cancel', { onError: toastError })
  const results = cases.flatMap((example) => example.results)
  const done = results.filter(({ status }) => status !== 'pending').length
  return (
    <div className="comparison-progress">
      <progress aria-label="Progress of the comparison" value={done} max={results.length} />
      <p className="muted small" role="status">
        {done} of {results.length} runs done, for {formatUsd(costUsd)}.{' '}
        {(heldUpBy && holdUps[heldUpBy]) ?? 'It goes on if you leave this page.'}
      </p>
      {runId && (
        <Button
          size="small"
          busy={!cancel.isIdle && !cancel.isError}
          onClick={() => cancel.mutate({ params: { id: runId } })}
        >
          Cancel
        </Button>
      )}
    </div>
  )
}

/** Why a comparison ended before all of its cases had run. */
export function Stopped({ comparison: { error, runId } }: { comparison: Comparison }) {
  if (!error) return <Notice>This comparison was cancelled. What had run is below.</Notice>
  const retry = runId && (
    <ButtonLink size="small" href={`/runs/${runId}`}>
      Open its run to retry
    </ButtonLink>
  )
  return (
    <Notice tone="warning" title="This comparison stopped early" action={retry}>
      {error.detail}
    </Notice>
  )
}
