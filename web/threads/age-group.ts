const dayMs = 24 * 60 * 60 * 1000

const midnightOf = (date: Date) => new Date(date).setHours(0, 0, 0, 0)

/** The heading under which a thread last used at this time is listed. */
export function ageGroup(updatedAt: string, now = new Date()): string {
  // Rounded, as a day on which the clocks change is not 24 hours long.
  const days = Math.round((midnightOf(now) - midnightOf(new Date(updatedAt))) / dayMs)
  if (days <= 0) return 'Today'
  if (days === 1) return 'Yesterday'
  if (days <= 7) return 'Previous 7 days'
  return days <= 30 ? 'Previous 30 days' : 'Older'
}
