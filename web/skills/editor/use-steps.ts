import { useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import type { FieldError } from '../../../lib/kernel/index.ts'
import type { StepState } from './step-tabs.tsx'
import { type StepId, stepOfField, steps } from './steps.ts'

const allSteps = steps.map(({ id }) => id)

/** Which step is open, and which of its faults are shown. */
export function useSteps(faults: FieldError[], startsComplete: boolean) {
  const [current, setCurrent] = useState<StepId>('name')
  const [passed, setPassed] = useState(startsComplete ? allSteps.slice(0, -2) : [])
  // Only faults that someone has tried to go past, so that a row is not red as soon as it is added.
  const [revealed, setRevealed] = useState<string[]>([])
  const panel = useRef<HTMLDivElement>(null)
  const faultsAt = (step: StepId) => faults.filter(({ field }) => stepOfField(field) === step)
  const reveal = (step: StepId) => setRevealed(faultsAt(step).map(({ field }) => field))
  const shownFaults = faultsAt(current).filter(({ field }) => revealed.includes(field))

  function choose(step: StepId) {
    if (step === current) return
    const earlier = allSteps.slice(0, allSteps.indexOf(step))
    if (earlier.length > passed.length) setPassed(earlier)
    if (passed.includes(step)) reveal(step)
    else setRevealed([])
    setCurrent(step)
  }

  function focusOn(selector: string) {
    const find = (wanted: string) => panel.current?.querySelector<HTMLElement>(wanted)
    const target = find(selector) ?? find('h2')
    target?.focus()
  }

  /** Opens a step and takes the focus there, as the button that led to it may be gone. */
  function enter(step: StepId) {
    flushSync(() => choose(step))
    focusOn('h2')
  }

  function showFault(step: StepId) {
    flushSync(() => {
      choose(step)
      reveal(step)
    })
    focusOn('[aria-invalid=true], .mismatches button')
  }

  function stateOf(step: StepId): StepState {
    if (step === current) return shownFaults.length > 0 ? 'faulty' : 'open'
    if (!passed.includes(step)) return 'open'
    return faultsAt(step).length > 0 ? 'faulty' : 'done'
  }

  const index = allSteps.indexOf(current)
  const [previous, next] = [allSteps[index - 1], allSteps[index + 1]]
  return {
    panel,
    current,
    previous,
    next,
    choose,
    enter,
    showFault,
    stateOf,
    shownFaults,
    goOn() {
      if (faultsAt(current).length > 0) showFault(current)
      else if (next) enter(next)
    },
  }
}
