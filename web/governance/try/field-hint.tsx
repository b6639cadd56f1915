import { useState } from 'react'
import { previewOf } from '../../markdown/preview-of.ts'
import { asText } from './flatten-schema.ts'
import type { Shape } from './shape-of.ts'

const mostChars = 140

/** A schema's description, cut short until one asks for the rest. */
export function FieldHint({ shape }: { shape: Shape }) {
  const [isWhole, setIsWhole] = useState(false)
  const text = previewOf(asText(shape.schema.description) ?? '').trim()
  if (text.length <= mostChars) return text
  return (
    <>
      {isWhole ? text : `${text.slice(0, mostChars - 20).trimEnd()}…`}{' '}
      <button type="button" className="text-button" onClick={() => setIsWhole(!isWhole)}>
        {isWhole ? 'Less' : 'More'}
      </button>
    </>
  )
}
