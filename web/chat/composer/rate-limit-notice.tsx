import { useEffect, useState } from 'react'
import { Notice } from '../../ui/index.ts'

function useSecondsUntil(timeMs: number) {
  const [nowMs, setNowMs] = useState(Date.now)
  useEffect(() => {
    const timer = setInterval(() => setNowMs(Date.now()), 250)
    return () => clearInterval(timer)
  }, [])
  return Math.ceil((timeMs - nowMs) / 1000)
}

export function RateLimitNotice({ detail, retryAtMs }: { detail: string; retryAtMs: number }) {
  const seconds = useSecondsUntil(retryAtMs)
  if (seconds <= 0) return <Notice tone="good">You can send your message now.</Notice>
  return (
    <Notice tone="warning" title="Too many messages for now">
      <p>{detail}</p>
      {/* A screen reader would otherwise read the whole notice again each second. */}
      <p role="timer" aria-live="off">
        Your message is kept below. You can send it in {seconds} s.
      </p>
    </Notice>
  )
}
