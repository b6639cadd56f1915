import { Check, CircleAlert } from 'lucide-react'
import type { KeyboardEvent } from 'react'
import { type StepId, steps } from './steps.ts'

export type StepState = 'open' | 'done' | 'faulty'

type Props = { current: StepId; stateOf(step: StepId): StepState; onChoose(step: StepId): void }

export const tabIdOf = (step: StepId) => `skill-step-${step}`
export const panelId = 'skill-step'

const icons = { done: <Check />, faulty: <CircleAlert />, open: undefined }

export function StepTabs({ current, stateOf, onChoose }: Props) {
  function move(event: KeyboardEvent) {
    const at = steps.findIndex(({ id }) => id === current)
    const to = { ArrowRight: (at + 1) % steps.length, ArrowLeft: at - 1, Home: 0, End: -1 }[
      event.key
    ]
    const step = to === undefined ? undefined : steps.at(to)
    if (!step) return
    event.preventDefault()
    onChoose(step.id)
    document.getElementById(tabIdOf(step.id))?.focus()
  }

  return (
    <div className="step-tabs" role="tablist" aria-label="Steps" onKeyDown={move}>
      {steps.map(({ id, label }, index) => (
        <button
          key={id}
          id={tabIdOf(id)}
          type="button"
          role="tab"
          data-state={stateOf(id)}
          aria-label={stateOf(id) === 'faulty' ? `${label}, needs attention` : label}
          aria-selected={id === current}
          aria-controls={panelId}
          tabIndex={id === current ? 0 : -1}
          onClick={() => onChoose(id)}
        >
          <span className="step-mark" data-number={index + 1}>
            {icons[stateOf(id)]}
          </span>
          <span className="step-label">{label}</span>
        </button>
      ))}
    </div>
  )
}
