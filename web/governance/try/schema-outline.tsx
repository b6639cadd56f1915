import './try.css'
import { ChevronRight } from 'lucide-react'
import { useState } from 'react'
import { FieldHint } from './field-hint.tsx'
import { isPlain, type Schema } from './flatten-schema.ts'
import { describeShape, type Property, type Shape, shapeOf } from './shape-of.ts'

const mostOptions = 12

function partsOf(shape: Shape, root: Schema): Property[] {
  if (shape.kind === 'object') {
    return shape.properties.toSorted((a, b) => Number(b.isRequired) - Number(a.isRequired))
  }
  if (shape.kind === 'union' && describeShape(shape) !== 'Any') {
    return shape.variants.map(({ label, schema }) => ({ name: label, schema, isRequired: false }))
  }
  if (shape.kind !== 'list') return []
  const item = shapeOf(shape.item, root)
  return item.kind === 'list' ? [] : partsOf(item, root)
}

function optionsOf(shape: Shape) {
  if (shape.kind !== 'choice' || describeShape(shape) !== 'Choice') return undefined
  const labels = shape.options.slice(0, mostOptions).map(({ label }) => label)
  const more = shape.options.length - labels.length
  return labels.join(', ') + (more > 0 ? ` and ${more} more` : '')
}

const factLabels = { format: 'as', minimum: 'at least', maximum: 'at most', default: 'by default' }

const factsOf = ({ schema }: Shape) =>
  Object.entries(factLabels)
    .filter(([keyword]) => isPlain(schema[keyword]) && schema[keyword] !== '')
    .map(([keyword, label]) => `${label} ${schema[keyword]}`)

type PartProps = { root: Schema; part: Property; startsOpen: boolean }

function Part({ root, part: { name, schema, isRequired }, startsOpen }: PartProps) {
  const [isOpen, setIsOpen] = useState(startsOpen)
  const shape = shapeOf(schema, root)
  const parts = partsOf(shape, root)
  const options = optionsOf(shape)
  const heading = (
    <>
      <code>{name}</code>
      <span className="muted small">
        {[describeShape(shape), ...(isRequired ? ['required'] : []), ...factsOf(shape)].join(', ')}
      </span>
    </>
  )
  return (
    <li>
      {parts.length > 0 ? (
        <button type="button" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
          {heading}
          <ChevronRight />
        </button>
      ) : (
        <div>{heading}</div>
      )}
      <p className="field-hint">
        <FieldHint shape={shape} />
      </p>
      {options && <p className="field-hint">One of: {options}</p>}
      {isOpen && parts.length > 0 && <Parts root={root} parts={parts} />}
    </li>
  )
}

const Parts = ({
  root,
  parts,
  isTop = false,
}: {
  root: Schema
  parts: Property[]
  isTop?: boolean
}) => (
  <ul className="schema-outline">
    {parts.map((part, index) => (
      // Two variants may share a label, and a schema never changes under its outline.
      <Part key={index} root={root} part={part} startsOpen={isTop && part.name === 'body'} />
    ))}
  </ul>
)

/** What a tool takes, for reading. A body starts open, and other nested fields open on demand. */
export function SchemaOutline({ schema }: { schema: Schema }) {
  const parts = partsOf(shapeOf(schema, schema), schema)
  if (parts.length === 0) return <p className="muted">It takes no parameters.</p>
  return <Parts root={schema} parts={parts} isTop />
}
