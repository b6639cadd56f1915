import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { Schedule } from '../../../lib/channels/triggers/schedules/schema.ts'
import { api } from '../../api/index.ts'
import { Loaded } from '../../ui/index.ts'
import { ComingTimes } from '../coming-times.tsx'

function Times({ schedule }: { schedule: Schedule }) {
  const preview = useQuery({
    queryKey: ['POST /api/triggers/preview', schedule],
    async queryFn({ signal }) {
      const { times } = await api('POST /api/triggers/preview', { body: { schedule }, signal })
      return { times, timeZone: schedule.timeZone }
    },
    placeholderData: keepPreviousData,
    refetchInterval: 30_000,
  })
  return (
    <Loaded query={preview}>
      {(coming) =>
        coming.times.length > 0 ? (
          <ComingTimes {...coming} />
        ) : (
          <p className="field-fault">This time has passed.</p>
        )
      }
    </Loaded>
  )
}

/** The server works the times out, so that they are the ones at which it will fire. */
export function SchedulePreview({ schedule }: { schedule: Schedule }) {
  const fault = Schedule.safeParse(schedule).error?.issues[0]?.message
  return (
    <div className="schedule-preview">
      <span className="field-label">Next runs</span>
      {fault ? <p className="field-fault">{fault}</p> : <Times schedule={schedule} />}
    </div>
  )
}
