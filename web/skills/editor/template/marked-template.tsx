import './template.css'
import type { Parameter } from '../../../../lib/skills/schema.ts'
import { piecesOf } from './read-template.ts'

type Props = { template: string; parameters: Parameter[] }

/** A template's text, with its placeholders marked as known or not. */
export function MarkedTemplate({ template, parameters }: Props) {
  const known = new Set(parameters.map(({ name }) => name))
  return piecesOf(template).map(({ start, text, name }) =>
    name ? (
      <mark key={start} className="placeholder" data-tone={known.has(name) ? 'accent' : 'warning'}>
        {text}
      </mark>
    ) : (
      text
    ),
  )
}
