import { useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import type { FieldError } from '../../../lib/kernel/index.ts'
import type { StepState } from './step-tabs.tsx'
import { type StepId, stepOfField, steps } from './steps.ts'

const allSteps = steps.map(({ id }) => id)

/** Which step is open. A step's faults stay out of sight until someone has been past it. */
export function useSteps(faults: FieldError[], startsComplete: boolean) {
  const [current, setCurrent] = useState<StepId>('name')
  const [passed, setPassed] = useState<StepId[]>(startsComplete ? allSteps.slice(0, -2) : [])
  const panel = useRef<HTMLDivElement>(null)
  const faultsAt = (step: StepId) => faults.filter(({ field }) => stepOfField(field) === step)
  const pass = (...more: StepId[]) => setPassed((before) => [...new Set([...before, ...more])])

  function choose(step: StepId) {
    if (step === current) return
    const earlier = allSteps.slice(0, allSteps.indexOf(step))
    pass(...earlier.filter((id) => id !== 'test'))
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
      pass(step)
    })
    focusOn('[aria-invalid=true], .mismatches button')
  }

  function stateOf(step: StepId): StepState {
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
    shownFaults: passed.includes(current) ? faultsAt(current) : [],
    goOn() {
      if (faultsAt(current).length > 0) showFault(current)
      else if (next) enter(next)
    },
  }
}
