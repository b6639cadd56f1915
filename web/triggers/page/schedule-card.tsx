import type { Schedule } from '../../../lib/channels/triggers/schedules/schema.ts'
import type { Trigger } from '../../../lib/channels/triggers/schema.ts'
import { Card, Section } from '../../ui/index.ts'
import { ComingTimes } from '../coming-times.tsx'

type Props = Pick<Trigger, 'status' | 'nextRuns'> & { schedule: Schedule }

const notes = {
  active: 'A time is skipped if the run before it has not ended.',
  paused: 'None while it is paused. The times that pass are not made up for.',
  finished: 'Its one time has passed. Edit it to set another.',
}

export function ScheduleCard({ status, nextRuns, schedule }: Props) {
  return (
    <Card>
      <Section title="Next runs">
        {nextRuns.length > 0 && <ComingTimes times={nextRuns} timeZone={schedule.timeZone} />}
        <p className="muted small">{notes[status]}</p>
      </Section>
    </Card>
  )
}
