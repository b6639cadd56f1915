import { useMutation } from '@tanstack/react-query'
import type { LucideIcon } from 'lucide-react'
import { refresh } from '../api/index.ts'
import { Button, toast, toastError } from '../ui/index.ts'

const doneLabels = {
  Transfer: 'Transferred',
  Revoke: 'Revoked',
  Withdraw: 'Withdrew',
  Delete: 'Deleted',
}
type Label = keyof typeof doneLabels

type StepProps = { label: Label; name: string; run(): Promise<unknown> }

function Step({ label, name, run }: StepProps) {
  const step = useMutation({
    mutationFn: run,
    async onSuccess() {
      toast(`${doneLabels[label]} ${name}`)
      await refresh('GET /api/people/:id/belongings')
    },
    onError: toastError,
  })
  return (
    <Button
      size="small"
      aria-label={`${label} ${name}`}
      busy={step.isPending}
      onClick={() => step.mutate()}
    >
      {label}
    </Button>
  )
}

type Props = {
  icon: LucideIcon
  name: string
  kind: string
  onTransfer(): Promise<unknown>
  /** Left out for what is not in use. */
  endLabel?: Label
  onEnd(): Promise<unknown>
}

export function Belonging({ icon: Icon, name, kind, onTransfer, endLabel, onEnd }: Props) {
  return (
    <li className="belonging">
      <Icon />
      <div>
        <span className="person-name">{name}</span>
        <p className="muted small">{kind}</p>
      </div>
      <span className="row">
        <Step label="Transfer" name={name} run={onTransfer} />
        {endLabel && <Step label={endLabel} name={name} run={onEnd} />}
      </span>
    </li>
  )
}
