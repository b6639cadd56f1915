import './try.css'
import { Play } from 'lucide-react'
import { useMemo, useState } from 'react'
import type { FieldError } from '../../../lib/kernel/index.ts'
import type { EntryOperation } from '../../../lib/tools/registry/operations/schema.ts'
import type { Entry } from '../../../lib/tools/registry/schema.ts'
import { ApiError, useAction } from '../../api/index.ts'
import { Button, Form, formatUsd, Notice } from '../../ui/index.ts'
import { type Caller, CallerFields } from './caller-fields.tsx'
import { ConfirmWrite } from './confirm-write.tsx'
import { type Draft, readDraft } from './draft.ts'
import { asSchema, type Schema } from './flatten-schema.ts'
import { SchemaField } from './schema-field.tsx'
import { shapeOf } from './shape-of.ts'
import { TryResult } from './try-result.tsx'

/** Without it, a parameter named `elements` would hide the form's own property of that name. */
const path = 'arguments'

const refusalOf = (detail: string, errors: FieldError[]) =>
  new ApiError({ code: 'invalid_input', status: 400, detail, errors })

/** The server names a faulty argument by its path among the arguments. */
function placeFaults(error: Error | null) {
  if (!(error instanceof ApiError) || error.fields.length === 0) return error
  const placed = error.fields.map(({ field, message }) => ({ field: `${path}.${field}`, message }))
  return refusalOf(error.message, placed)
}

/** Many specs forget to say that a body is required, so it starts open. */
function firstDraft(root: Schema): Draft | undefined {
  const { body } = asSchema(root.properties)
  const hasFields = body !== undefined && shapeOf(body, root).kind === 'object'
  return hasFields ? { fields: new Map([['body', {}]]) } : undefined
}

export function TryForm({ entry, operation }: { entry: Entry; operation: EntryOperation }) {
  const { name, inputSchema: root, writes, priceUsd, switchedOff, held } = operation
  const [draft, setDraft] = useState(() => firstDraft(root))
  const [caller, setCaller] = useState<Caller>({})
  const [refusal, setRefusal] = useState<Error>()
  const [toConfirm, setToConfirm] = useState<Record<string, unknown>>()
  const call = useAction('POST /api/registry/:id/operations/:name/try')
  const error = useMemo(() => refusal ?? placeFaults(call.error), [refusal, call.error])
  const place = { schema: root, path, isRequired: true, depth: 0 }

  function send(args: Record<string, unknown>) {
    setToConfirm(undefined)
    call.mutate({ params: { id: entry.id, name }, body: { arguments: args, ...caller } })
  }

  function submit() {
    if (call.isPending) return
    const { value, faults } = readDraft(root, place, draft)
    setRefusal(faults.length > 0 ? refusalOf('Some fields need mending.', faults) : undefined)
    if (faults.length > 0) return
    if (writes) setToConfirm(asSchema(value))
    else send(asSchema(value))
  }

  if (switchedOff) return <Notice>It is switched off. Switch it on to try it.</Notice>
  if (held) return <Notice>It cannot be called until the server’s change is reviewed.</Notice>
  return (
    <div className="try-it">
      <Form error={error} onSubmit={submit}>
        <SchemaField {...{ root, place, draft }} label="Arguments" hideLabel onChange={setDraft} />
        <CallerFields entry={entry} value={caller} onChange={setCaller} />
        <div className="row">
          <Button type="submit" variant="primary" icon={Play} busy={call.isPending}>
            Call it
          </Button>
          <span className="muted small">
            The call is real{priceUsd && `, costs ${formatUsd(priceUsd)}`} and is logged.
          </span>
        </div>
      </Form>
      <TryResult result={call.data} isPending={call.isPending} />
      {toConfirm && (
        <ConfirmWrite
          entry={entry}
          args={toConfirm}
          onConfirm={() => send(toConfirm)}
          onClose={() => setToConfirm(undefined)}
        />
      )}
    </div>
  )
}
