import { showBrief } from '../brief.ts'
import type { RunDeps } from '../deps.ts'
import type { RunRef } from '../records/run.ts'
import { pageSteps } from '../records/step-store.ts'
import { inputOf } from '../records/task.ts'

export async function briefOfRun(deps: RunDeps, run: RunRef): Promise<string> {
  const input = inputOf((await pageSteps(deps, run, 0, 1)).steps)
  return input ? showBrief(input) : ''
}
