const mostShown = 99

export function InboxBadge({ count }: { count: number }) {
  if (count === 0) return null
  return (
    <span className="inbox-badge">
      {count > mostShown ? `${mostShown}+` : count}
      <span className="visually-hidden"> waiting</span>
    </span>
  )
}
