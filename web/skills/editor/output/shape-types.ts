import type { Output } from '../../../../lib/skills/schema.ts'
import type { Shape } from './shape.ts'

export const outputLabels: Record<Output['type'], string> = {
  text: 'Text',
  structured: 'Named fields',
  list: 'A list',
  boolean: 'Yes or no',
}

const types = [
  { type: 'string', one: 'Text', many: 'List of texts' },
  { type: 'number', one: 'Number', many: 'List of numbers' },
  { type: 'integer', one: 'Whole number', many: 'List of whole numbers' },
  { type: 'boolean', one: 'Yes or no', many: 'List of yes or no' },
  { type: 'choice', one: 'Choice', many: 'List of choices' },
  { type: 'object', one: 'Group of fields', many: 'List of records' },
] as const

/** All that a builder can choose a value to be. */
export const shapeTypes = [
  ...types.map(({ type, one }) => ({ type, isList: false, label: one })),
  ...types.map(({ type, many }) => ({ type, isList: true, label: many })),
]

export function labelOfShape({ type, isList, saved }: Shape): string {
  if (type === 'other') return saved === undefined ? 'Anything' : 'As its schema says'
  return shapeTypes.find((known) => known.type === type && known.isList === isList)?.label ?? ''
}
