import type { FieldError } from '../../../lib/kernel/index.ts'
import { Button, Notice } from '../../ui/index.ts'
import { type StepId, stepOfField, steps } from './steps.ts'

type Props = { faults: FieldError[]; onShow(step: StepId): void }

/** The first fault of each step, with the way there. */
export function FaultList({ faults, onShow }: Props) {
  return steps.map(({ id, label }) => {
    const fault = faults.find(({ field }) => stepOfField(field) === id)
    const show = (
      <Button size="small" onClick={() => onShow(id)}>
        Go to {label}
      </Button>
    )
    return (
      fault && (
        <Notice key={id} tone="danger" title={`${label} needs attention`} action={show}>
          {fault.message}
        </Notice>
      )
    )
  })
}
