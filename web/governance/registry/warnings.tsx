import './registry.css'
import { useState } from 'react'
import { Button, countOf, Notice } from '../../ui/index.ts'

const mostAtFirst = 3

export function Warnings({ warnings }: { warnings: string[] }) {
  const [isWhole, setIsWhole] = useState(false)
  const distinct = [...new Set(warnings)]
  if (distinct.length === 0) return null
  if (distinct.length === 1) return <Notice tone="warning">{distinct[0]}</Notice>

  const toggle = distinct.length > mostAtFirst && (
    <Button size="small" onClick={() => setIsWhole(!isWhole)}>
      {isWhole ? 'Show fewer' : 'Show all'}
    </Button>
  )
  return (
    <Notice tone="warning" title={countOf(distinct.length, 'warning')} action={toggle}>
      <ul className="entry-warnings">
        {distinct.slice(0, isWhole ? undefined : mostAtFirst).map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
    </Notice>
  )
}
