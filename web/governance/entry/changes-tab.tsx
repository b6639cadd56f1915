import { CircleCheck } from 'lucide-react'
import { limits } from '../../../lib/kernel/limits.ts'
import type { PendingChange, ReviewInput } from '../../../lib/tools/registry/operations/schema.ts'
import type { Entry } from '../../../lib/tools/registry/schema.ts'
import { refresh, useAction, usePaged } from '../../api/index.ts'
import { SkillText } from '../../skills/trial/skill-text.tsx'
import { TextDiff } from '../../skills/upgrade/diff/text-diff.tsx'
import { Button, Empty, Loaded, LoadMore, toastError } from '../../ui/index.ts'
import { refreshes } from '../registry/refreshes.ts'
import { ChangeBadge } from './change-badge.tsx'

type Version = NonNullable<PendingChange['after']>

// The schema is shown as it is: a model reads every word of it, so the reviewer must be able to.
const parts: Record<string, (version: Version) => string> = {
  Title: ({ title }) => title,
  Effect: ({ writes }) => (writes ? 'It writes.' : 'It only reads.'),
  Description: ({ description }) => description,
  Parameters: ({ inputSchema }) => JSON.stringify(inputSchema, null, 2),
}

function useReview(id: string) {
  const review = useAction('POST /api/registry/:id/review', {
    refreshes,
    onError(error) {
      toastError(error)
      void refresh(...refreshes)
    },
  })
  return (changes: PendingChange[], decision: ReviewInput['decision']) => {
    const body = { changeIds: changes.map(({ changeId }) => changeId), decision }
    return {
      busy: review.isPending && review.variables.body.decision === decision,
      onClick: () => review.mutate({ params: { id }, body }),
    }
  }
}

function ChangeCard({ id, change }: { id: string; change: PendingChange }) {
  const deciding = useReview(id)
  const { name, type, before, after } = change
  const differences = Object.entries(parts)
    .map(([label, textOf]) => ({
      label,
      before: before ? textOf(before) : '',
      after: after ? textOf(after) : '',
    }))
    .filter((part) => type !== 'removed' && part.before !== part.after)

  return (
    <section className="card stack change-card" aria-label={name}>
      <header className="row">
        <h2>
          <code>{name}</code>
        </h2>
        <ChangeBadge type={type} />
      </header>
      {type === 'removed' && <p className="muted">The server no longer offers this tool.</p>}
      {differences.map((part) => (
        <div key={part.label} className="field">
          <h3 className="field-label">{part.label}</h3>
          {before ? (
            <TextDiff titles={['Approved', 'On the server now']} {...part} />
          ) : (
            <SkillText>{part.after}</SkillText>
          )}
        </div>
      ))}
      <div className="row">
        <Button variant="primary" {...deciding([change], 'accept')}>
          Accept
        </Button>
        {type !== 'removed' && <Button {...deciding([change], 'switch_off')}>Switch it off</Button>}
      </div>
    </section>
  )
}

export function ChangesTab({ entry: { id } }: { entry: Entry }) {
  const query = usePaged('GET /api/registry/:id/changes', { params: { id } })
  const deciding = useReview(id)
  return (
    <Loaded query={query}>
      {(changes) => {
        if (changes.length === 0) return <Empty icon={CircleCheck} title="Nothing to review" />
        const batch = changes.slice(0, limits.pageItems)
        return (
          <div className="stack">
            <div className="heading">
              <p className="muted">
                A model takes a tool’s description as an instruction, so read each before you accept
                it. Until then, agents cannot use that tool.
              </p>
              {changes.length > 1 && (
                <Button {...deciding(batch, 'accept')}>Accept these {batch.length}</Button>
              )}
            </div>
            {changes.map((change) => (
              <ChangeCard key={change.changeId} id={id} change={change} />
            ))}
            <LoadMore query={query} />
          </div>
        )
      }}
    </Loaded>
  )
}
