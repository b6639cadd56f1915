import type { ReactNode } from 'react'
import type { Draft, Place } from './draft.ts'
import type { Schema } from './flatten-schema.ts'
import type { Shape } from './shape-of.ts'

export type SchemaFieldProps = {
  /** The whole input schema, which references point into. */
  root: Schema
  label: string
  hideLabel?: boolean
  place: Place
  draft: Draft | undefined
  onChange(draft: Draft | undefined): void
}

export type FieldProps<Kind = Shape['kind']> = SchemaFieldProps & {
  shape: Shape & { kind: Kind }
  hint?: ReactNode
}
