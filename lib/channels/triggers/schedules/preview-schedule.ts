import { type Actor, type Clock, requireRight, toTimestamp } from '../../../kernel/index.ts'
import { nextTime } from './next-time.ts'
import type { Preview, PreviewInput, Schedule } from './schema.ts'

const timesShown = 5

export function comingTimes(schedule: Schedule, afterMs: number): string[] {
  const times: string[] = []
  let time = nextTime(schedule, afterMs)
  while (time !== undefined && times.length < timesShown) {
    times.push(toTimestamp(time))
    time = nextTime(schedule, time)
  }
  return times
}

export function previewSchedule(
  deps: { clock: Clock },
  actor: Actor,
  { schedule }: PreviewInput,
): Preview {
  requireRight(actor, 'build')
  return { times: comingTimes(schedule, deps.clock.now()) }
}
