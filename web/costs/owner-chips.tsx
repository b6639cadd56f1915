import { X } from 'lucide-react'
import { Link } from 'wouter'
import type { OwnerAxis } from '../../lib/money/reports/schema.ts'
import { useAddress } from './address.ts'
import { axisNouns, headingOf } from './axis-nouns.ts'
import { skillLabel } from './skill-label.ts'

/** The owners that the address narrows the screen to. Each can be taken away. */
export function OwnerChips({ labelOn }: { labelOn(axis: OwnerAxis): string | undefined }) {
  const { narrowed, hrefWith } = useAddress()
  if (narrowed.length === 0) return null
  return (
    <ul className="owner-chips row" aria-label="Narrowed to">
      {narrowed.map((axis) => (
        <li key={axis}>
          <span className="muted">{headingOf(axis)}</span>
          <strong className="truncate">{skillLabel(labelOn(axis) ?? '…')}</strong>
          <Link href={hrefWith({ [axis]: undefined })} aria-label={`Show every ${axisNouns[axis]}`}>
            <X />
          </Link>
        </li>
      ))}
    </ul>
  )
}
