export const nameOfZone = (timeZone: string) => timeZone.replaceAll('_', ' ')

/** Options for a picker. A browser's list may lack UTC, or know the saved zone by another name. */
export function zonesWith(chosen: string) {
  const zones = new Set([...Intl.supportedValuesOf('timeZone'), 'UTC', chosen])
  return [...zones].sort().map((zone) => ({ value: zone, label: nameOfZone(zone) }))
}
