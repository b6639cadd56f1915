import type { FieldError } from '../../../lib/kernel/index.ts'
import type { Schema } from './flatten-schema.ts'
import { type Shape, shapeOf } from './shape-of.ts'

/** What has been entered for one schema. A field that nobody has touched has no draft. */
export type Draft = {
  /** As typed, or the place of the chosen option or variant. */
  text?: string
  isNull?: boolean
  /** An empty text is meant, where a blank field is one that was not filled in. */
  isEmpty?: boolean
  /** For the chosen variant. */
  inner?: Draft
  items?: Draft[]
  fields?: ReadonlyMap<string, Draft | undefined>
  others?: { name: string; draft?: Draft }[]
}

/** Where a field stands in the form. */
export type Place = { schema: unknown; path: string; isRequired: boolean; depth: number }

/** Required fields open by themselves down to here. A schema may require itself without end. */
const mostOpened = 5

export const opensByItself = ({ isRequired, depth }: Place) => isRequired && depth < mostOpened

export const within = (
  place: Place,
  step: string | number,
  schema: unknown,
  isRequired = true,
) => ({
  schema,
  path: `${place.path}.${step}`,
  isRequired,
  depth: place.depth + 1,
})

export const chosenIn = <Option>(options: Option[], draft: Draft | undefined) =>
  draft?.text ? options[Number(draft.text)] : undefined

/** The value that a draft stands for, and what must be put right before it can be sent. */
export function readDraft(root: Schema, top: Place, topDraft: Draft | undefined) {
  const faults: FieldError[] = []
  const refuse = (field: string, message: string) => void faults.push({ field, message })

  function readNumber(text: string, isWhole: boolean, path: string) {
    const number = Number(text)
    if (!Number.isFinite(number)) return refuse(path, 'Enter a number.')
    if (isWhole && !Number.isInteger(number)) return refuse(path, 'Enter a whole number.')
    if (isWhole && !Number.isSafeInteger(number)) {
      return refuse(path, 'This number has too many digits to be sent exactly.')
    }
    return number
  }

  function readObject(shape: Shape & { kind: 'object' }, place: Place, draft: Draft | undefined) {
    const entries = new Map<string, unknown>()
    for (const { name, schema, isRequired } of shape.properties) {
      const value = read(within(place, name, schema, isRequired), draft?.fields?.get(name))
      if (value !== undefined) entries.set(name, value)
    }
    for (const [index, row] of (draft?.others ?? []).entries()) {
      const own = within(place, `others.${index}`, shape.others)
      if (!row.name) refuse(`${own.path}-name`, 'Give it a name.')
      else if (entries.has(row.name)) refuse(`${own.path}-name`, 'This name is taken.')
      entries.set(row.name, read(own, row.draft ?? {}))
    }
    return Object.fromEntries(entries)
  }

  function readEntered(shape: Shape, place: Place, draft: Draft | undefined): unknown {
    const text = draft?.text ?? ''
    const isOpen = draft !== undefined || opensByItself(place)
    switch (shape.kind) {
      case 'text':
        return draft?.isEmpty ? '' : text || undefined
      case 'number':
        return text.trim() ? (readNumber(text, shape.isWhole, place.path) ?? text) : undefined
      case 'choice': {
        const isFixed = place.isRequired && shape.options.length === 1
        return (isFixed ? shape.options[0] : chosenIn(shape.options, draft))?.value
      }
      case 'list':
        if (!isOpen) return undefined
        return (draft?.items ?? []).map((item, at) => read(within(place, at, shape.item), item))
      case 'object':
        return isOpen ? readObject(shape, place, draft) : undefined
      case 'union': {
        const variant = chosenIn(shape.variants, draft)
        return variant && read(placeOfVariant(place, variant.schema), draft?.inner ?? {})
      }
    }
  }

  function read(place: Place, draft: Draft | undefined): unknown {
    if (draft?.isNull) return null
    const shape = shapeOf(place.schema, root)
    const before = faults.length
    const value = readEntered(shape, place, draft)
    if (value !== undefined || !place.isRequired || faults.length > before) return value
    if (shape.isNullable) return null
    const isChosen = shape.kind === 'choice' || shape.kind === 'union'
    return refuse(place.path, isChosen ? 'Choose one.' : 'Fill this in.')
  }

  return { value: read(top, topDraft), faults }
}

export const placeOfVariant = (place: Place, schema: unknown) => within(place, 'as', schema)
