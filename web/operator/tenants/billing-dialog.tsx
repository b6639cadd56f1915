import { Download } from 'lucide-react'
import { useState } from 'react'
import { Button, Dialog, DialogActions, Select } from '../../ui/index.ts'

const monthsOffered = 25

const monthName = new Intl.DateTimeFormat(undefined, {
  month: 'long',
  year: 'numeric',
  timeZone: 'UTC',
})

function monthBefore(monthsAgo: number) {
  const now = new Date()
  const first = new Date(Date.UTC(now.getFullYear(), now.getMonth() - monthsAgo))
  const label = monthName.format(first) + (monthsAgo === 0 ? ', so far' : '')
  return { value: first.toISOString().slice(0, 7), label }
}

export function BillingDialog({ onClose }: { onClose(): void }) {
  const [month, setMonth] = useState(monthBefore(1).value)
  const months = Array.from({ length: monthsOffered }, (_, monthsAgo) => monthBefore(monthsAgo))
  return (
    <Dialog
      title="Export billing"
      description="A CSV file with what to bill each tenant, by model, for its own calendar month."
      onClose={onClose}
    >
      <Select name="month" label="Month" value={month} options={months} onChange={setMonth} />
      <DialogActions>
        <Button onClick={onClose}>Close</Button>
        <a
          className="button"
          data-variant="primary"
          href={`/api/operator/billing?month=${month}`}
          download
        >
          <Download /> Download
        </a>
      </DialogActions>
    </Dialog>
  )
}
