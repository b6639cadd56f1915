import './skills.css'
import type { ReactNode } from 'react'

/** Terms with their values. A term with no value is left out. */
export function FactList({ facts }: { facts: Record<string, ReactNode> }) {
  const given = Object.entries(facts).filter(([, value]) => value)
  return (
    <dl className="skill-facts">
      {given.map(([term, value]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  )
}
