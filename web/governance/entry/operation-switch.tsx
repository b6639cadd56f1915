import type { EntryOperation } from '../../../lib/tools/registry/operations/schema.ts'
import { Switch, toastError } from '../../ui/index.ts'
import { useEditOperation } from './use-edit-operation.ts'

export function OperationSwitch({ id, operation }: { id: string; operation: EntryOperation }) {
  const edit = useEditOperation(id, operation.name)
  const { switchedOff } = edit.isPending ? edit.variables : operation
  return (
    <Switch
      aria-label={`Agents may use ${operation.name}`}
      checked={!switchedOff}
      onChange={(isOn) => edit.mutate({ switchedOff: !isOn }, { onError: toastError })}
    />
  )
}
