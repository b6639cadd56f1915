import { type Actor, requireRight } from '../../../kernel/index.ts'
import { type RegistryDeps, reviseEntry } from '../revise.ts'
import { requireOperation } from './list-operations.ts'
import type { EditedOperation, EditOperationInput } from './schema.ts'
import { readSettings, type Setting, writeSettings } from './store.ts'

function settingAfter(before: Setting, edit: EditOperationInput): Setting {
  const { switchedOff, writes, priceUsd } = { ...before, ...edit }
  return {
    switchedOff,
    writes: writes ?? undefined,
    priceUsd: priceUsd && Number(priceUsd) > 0 ? priceUsd : undefined,
  }
}

/** It holds from the next call, also in runs that have begun. */
export async function editOperation(
  deps: RegistryDeps,
  actor: Actor,
  { id, name }: { id: string; name: string },
  { revision, ...edit }: EditOperationInput,
): Promise<EditedOperation> {
  requireRight(actor, 'manage')

  const base = { tenantId: actor.tenantId, id, revision }
  const revised = await reviseEntry(deps, actor, base, async (entry) => {
    await requireOperation(deps, entry, name)
    const settings = await readSettings(deps.blobs, entry)
    settings.set(name, settingAfter(settings.get(name) ?? {}, edit))
    // The audit page shows no detail that is false, and here false is what matters.
    const details = Object.entries(edit).map(([field, value]) => [
      field,
      String(value ?? 'default'),
    ])
    return {
      changes: { settings: await writeSettings(deps.blobs, entry, settings) },
      event: {
        type: 'entry.operation_changed',
        details: { ...Object.fromEntries(details), tool: name },
      },
    }
  })
  return { ...(await requireOperation(deps, revised, name)), revision: revised.revision }
}
