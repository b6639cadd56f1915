import type { ReactNode } from 'react'
import { Badge } from '../../ui/index.ts'

type Props = {
  name: string
  type: string
  /** What sets it apart from most others, such as being required. */
  mark?: string
  description?: string
  choices?: string[]
  children?: ReactNode
}

/** A parameter, or a field of an output. */
export function TermRow({ name, type, mark, description, choices = [], children }: Props) {
  return (
    <li className="skill-term">
      <div className="row">
        <code>{name}</code>
        <span className="muted small">{type}</span>
        {mark && <Badge>{mark}</Badge>}
      </div>
      {description && <p className="small">{description}</p>}
      {choices.length > 0 && <p className="muted small">One of: {choices.join(', ')}</p>}
      {children}
    </li>
  )
}
