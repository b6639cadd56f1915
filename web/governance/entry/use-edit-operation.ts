import { useMutation } from '@tanstack/react-query'
import type { EditOperationInput } from '../../../lib/tools/registry/operations/schema.ts'
import type { Entry } from '../../../lib/tools/registry/schema.ts'
import { api, queryClient, refresh } from '../../api/index.ts'
import { refreshes } from '../registry/refreshes.ts'

/** Edits of one entry's operations take turns, as each builds on the revision that the last left. */
export function useEditOperation(id: string, name: string) {
  return useMutation({
    scope: { id },
    mutationFn(edit: EditOperationInput) {
      const entry = queryClient.getQueryData<Entry>(['GET /api/registry/:id', { params: { id } }])
      const body = { ...edit, revision: entry?.revision }
      return api('PATCH /api/registry/:id/operations/:name', { params: { id, name }, body })
    },
    onSettled: () => refresh(...refreshes),
  })
}
