import type { ReactNode } from 'react'

/** Facts by their labels. One without a value is left out. */
export const FactList = ({ facts }: { facts: Record<string, ReactNode> }) => (
  <dl className="request-facts">
    {Object.entries(facts)
      .filter(([, value]) => value)
      .map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
  </dl>
)
