import { useLocation } from 'wouter'
import type { Entry } from '../../../lib/tools/registry/schema.ts'
import { refresh, useAction, useAll } from '../../api/index.ts'
import { FormDialog, Loaded, toast } from '../../ui/index.ts'
import { DependentList } from './dependents.tsx'

const reads = 'GET /api/registry/:id/dependents'

export function RemoveDialog({ entry, onClose }: { entry: Entry; onClose(): void }) {
  const [, navigate] = useLocation()
  const params = { id: entry.id }
  const dependents = useAll(reads, { params, options: { gcTime: 0 } })
  const remove = useAction('DELETE /api/registry/:id', {
    refreshes: ['GET /api/registry', 'GET /api/tools'],
    onSuccess() {
      toast(`Removed ${entry.name}.`)
      navigate('/governance', { replace: true })
    },
    onError: () => refresh(reads),
  })
  // Only those who have seen a dependent can confirm, so one that is added meanwhile stops it.
  const isInUse = Boolean(dependents.data?.length)

  return (
    <FormDialog
      danger
      title={`Remove ${entry.name}?`}
      description="Its tools stop working at once, and every token for it is erased."
      submitLabel={isInUse ? 'Remove anyway' : 'Remove'}
      action={remove}
      onSubmit={() => remove.mutate({ params, query: { confirm: String(isInUse) } })}
      onClose={onClose}
    >
      <Loaded query={dependents}>
        {(all) =>
          isInUse ? (
            <>
              <p>These lose its tools, and cannot be deployed again until they stop naming them.</p>
              <DependentList entry={entry} dependents={all} />
            </>
          ) : (
            <p>No agent or skill uses it.</p>
          )
        }
      </Loaded>
    </FormDialog>
  )
}
