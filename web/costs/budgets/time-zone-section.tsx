import { useState } from 'react'
import type { TenantTimeZone } from '../../../lib/money/calendar/schema.ts'
import { queryClient, useAction, useApi } from '../../api/index.ts'
import {
  Button,
  FormDialog,
  nameOfZone,
  Section,
  Select,
  toast,
  zonesWith,
} from '../../ui/index.ts'

function TimeZoneDialog({ saved, onClose }: { saved: TenantTimeZone; onClose(): void }) {
  const [{ revision }] = useState(saved)
  const [timeZone, setTimeZone] = useState(saved.timeZone)
  const save = useAction('PUT /api/time-zone', {
    onSuccess() {
      // Every date on every finance screen follows from it.
      void queryClient.invalidateQueries()
      toast(`Days now follow ${nameOfZone(timeZone)}.`)
      onClose()
    },
  })
  return (
    <FormDialog
      title="Time zone"
      description="Past calls keep their days, and no budget goes back to an earlier period."
      submitLabel="Save"
      action={save}
      onSubmit={() => save.mutate({ body: { timeZone, revision } })}
      onClose={onClose}
    >
      <Select
        name="timeZone"
        label="Time zone"
        hideLabel
        options={zonesWith(timeZone)}
        value={timeZone}
        onChange={setTimeZone}
      />
    </FormDialog>
  )
}

export function TimeZoneSection() {
  const { data, error } = useApi('GET /api/time-zone')
  const [isEditing, setIsEditing] = useState(false)
  const description = data
    ? `Budgets reset, and costs are dated, at midnight in ${nameOfZone(data.timeZone)}. Resets above are shown by your own clock.`
    : error?.message
  const change = data && (
    <Button size="small" onClick={() => setIsEditing(true)}>
      Change time zone
    </Button>
  )
  return (
    <Section title="Time zone" description={description} actions={change}>
      {data && isEditing && <TimeZoneDialog saved={data} onClose={() => setIsEditing(false)} />}
    </Section>
  )
}
