import { ChevronRight } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { countOf, SearchField } from '../../ui/index.ts'
import type { Property } from './shape-of.ts'

const mostWithoutSearch = 12

type Props = {
  properties: Property[]
  startsOpen: boolean
  isSet(property: Property): boolean
  children(property: Property): ReactNode
}

/** Drawn only once it is opened, as a schema may have hundreds. */
export function OptionalFields({ properties, startsOpen, isSet, children }: Props) {
  const setCount = properties.filter(isSet).length
  const [isOpen, setIsOpen] = useState(startsOpen || setCount > 0)
  const [search, setSearch] = useState('')
  const words = search.trim().toLowerCase()
  const matches = ({ name }: Property) => name.toLowerCase().includes(words)
  // Those that will be sent stay on the page, so that a fault in one can be shown.
  const shown = properties.filter((property) => isSet(property) || (isOpen && matches(property)))

  return (
    <details
      className="optional-fields"
      open={isOpen}
      onToggle={({ target, currentTarget }) => {
        if (target === currentTarget) setIsOpen(currentTarget.open)
      }}
    >
      <summary>
        <ChevronRight className="fold-mark" />
        {countOf(properties.length, 'optional field')}
        {setCount > 0 && `, ${setCount} set`}
      </summary>
      <div className="stack">
        {properties.length > mostWithoutSearch && (
          <SearchField label="Find a field" value={search} onChange={setSearch} />
        )}
        {shown.map(children)}
        {words && !properties.some(matches) && <p className="muted">No field has that name.</p>}
      </div>
    </details>
  )
}
