const minuteMs = 60_000

/** To the two largest units, as a step can take 40 ms and a wait 30 days. */
export function formatDuration(durationMs: number): string {
  const ms = Math.max(0, Math.round(durationMs))
  if (ms < 1000) return `${ms} ms`
  if (ms < 10_000) return `${Math.floor(ms / 100) / 10} s`
  if (ms < minuteMs) return `${Math.floor(ms / 1000)} s`

  const minutes = Math.floor(ms / minuteMs)
  const hours = Math.floor(minutes / 60)
  const pair = (large: string, small: number, unit: string) =>
    small === 0 ? large : `${large} ${small} ${unit}`
  if (hours === 0) return pair(`${minutes} min`, Math.floor(ms / 1000) % 60, 's')
  if (hours < 24) return pair(`${hours} h`, minutes % 60, 'min')
  return pair(`${Math.floor(hours / 24)} d`, hours % 24, 'h')
}

export function formatBytes(bytes: number): string {
  const kilobytes = Math.ceil(bytes / 1024)
  return kilobytes < 1024 ? `${kilobytes} KB` : `${(kilobytes / 1024).toFixed(1)} MB`
}
