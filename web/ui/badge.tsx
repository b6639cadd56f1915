import './badge.css'
import type { ReactNode } from 'react'

export type Tone = 'neutral' | 'accent' | 'good' | 'warning' | 'danger'

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span className="badge" data-tone={tone}>
      {children}
    </span>
  )
}
