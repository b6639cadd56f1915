import { Time } from '../ui/index.ts'

/** Further off than this, `Time` would only repeat the date. */
const weekMs = 7 * 24 * 60 * 60_000

/** Shown on the schedule's clock, wherever the reader is, so that a change of offset stands out. */
export function ComingTimes({ times, timeZone }: { times: string[]; timeZone: string }) {
  const format = new Intl.DateTimeFormat(undefined, {
    timeZone,
    weekday: 'short',
    day: 'numeric',
    month: 'short',
    year: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
    timeZoneName: 'short',
  })
  return (
    <ol className="coming-times" aria-label="Next runs">
      {times.map((time) => (
        <li key={time}>
          <span>{format.format(new Date(time))}</span>
          {Date.parse(time) - Date.now() < weekMs && (
            <span className="muted">
              <Time at={time} />
            </span>
          )}
        </li>
      ))}
    </ol>
  )
}
