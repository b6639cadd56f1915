import './activities.css'
import { ChevronRight, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'

type Props = {
  icon: LucideIcon
  name: string
  label: string
  status?: ReactNode
  isOpen?: boolean
  footer?: ReactNode
  children: ReactNode
}

/** A card in a reply. Its heading and footer always show, and its body folds. */
export function CardFrame({ icon: Icon, name, label, status, isOpen, footer, children }: Props) {
  return (
    <div className="activity">
      <details open={isOpen}>
        <summary>
          <Icon />
          <span className="activity-name">
            <strong className="truncate">{name}</strong>
            <span className="muted">{label}</span>
          </span>
          {status}
          <ChevronRight className="fold-mark" />
        </summary>
        <div className="activity-body">{children}</div>
      </details>
      {footer}
    </div>
  )
}
