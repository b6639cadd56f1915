import { Plus, X } from 'lucide-react'
import { useState } from 'react'
import type { RunSummary } from '../../../lib/runs/views/schema.ts'
import { useAction } from '../../api/index.ts'
import { Button, FormDialog, IconButton, TextArea, TextField, toast } from '../../ui/index.ts'

type Row = { name: string; value: string }

/** A number stays text unless it reads back the same, so "007" and a long id are not changed. */
function readValue(typed: string): string | number | boolean {
  if (typed === 'true' || typed === 'false') return typed === 'true'
  const number = Number(typed)
  return Number.isFinite(number) && String(number) === typed ? number : typed
}

function dataOf(message: string, rows: Row[]) {
  if (rows.length === 0) return message || null
  return Object.fromEntries(rows.map(({ name, value }) => [name.trim(), readValue(value)]))
}

/** A wait for a signal has the signal's name. */
export function SignalDialog({ wait, onClose }: { wait: RunSummary; onClose(): void }) {
  const [message, setMessage] = useState('')
  const [rows, setRows] = useState<Row[]>([])
  const send = useAction('POST /api/runs/:id/signals/:name', {
    refreshes: ['GET /api/runs/:id/state'],
    onSuccess() {
      toast('The signal is sent.')
      onClose()
    },
  })
  const params = { id: wait.id, name: wait.name }

  function addRow() {
    // What was typed as a message is kept, as the first value.
    setRows([...rows, { name: '', value: rows.length === 0 ? message : '' }])
  }

  return (
    <FormDialog
      title={`Send the signal “${wait.name}”`}
      description="The flow goes on, and its later nodes can read what you send."
      submitLabel="Send"
      action={send}
      onSubmit={() => send.mutate({ params, body: { data: dataOf(message, rows) } })}
      onClose={onClose}
    >
      {rows.length === 0 && (
        <TextArea name="data" label="Message (optional)" value={message} onChange={setMessage} />
      )}
      {rows.map((row, at) => (
        <div key={at} className="signal-row">
          <TextField
            name={`name.${at}`}
            label="Name"
            required
            value={row.name}
            onChange={(name) => setRows(rows.with(at, { ...row, name }))}
          />
          <TextField
            name={`value.${at}`}
            label="Value"
            placeholder="Text, a number, true or false"
            value={row.value}
            onChange={(value) => setRows(rows.with(at, { ...row, value }))}
          />
          <IconButton
            icon={X}
            label="Remove value"
            onClick={() => setRows(rows.toSpliced(at, 1))}
          />
        </div>
      ))}
      <div>
        <Button size="small" icon={Plus} onClick={addRow}>
          Add a named value
        </Button>
      </div>
    </FormDialog>
  )
}
