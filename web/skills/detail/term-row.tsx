import type { ReactNode } from 'react'
import { Badge } from '../../ui/index.ts'

type Props = {
  name: string
  type: string
  required: boolean
  description?: string
  choices?: string[]
  children?: ReactNode
}

/** A parameter, or a field of an output. */
export function TermRow({ name, type, required, description, choices = [], children }: Props) {
  return (
    <li className="skill-term">
      <div className="row">
        <code>{name}</code>
        <span className="muted small">{type}</span>
        {required && <Badge>Required</Badge>}
      </div>
      {description && <p className="small">{description}</p>}
      {choices.length > 0 && <p className="muted small">One of: {choices.join(', ')}</p>}
      {children}
    </li>
  )
}
