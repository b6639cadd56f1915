import { type JsonObject, textOf } from '../../json-object.ts'
import { type Encoding, Style } from '../schema.ts'

const styleByCollectionFormat = new Map<unknown, Style>([
  ['ssv', 'spaceDelimited'],
  ['tsv', 'tabDelimited'],
  ['pipes', 'pipeDelimited'],
])

/** What an OpenAPI 3 parameter or encoding says. What it leaves out has a default at call time. */
export function readEncoding({ style, explode, allowReserved }: JsonObject): Encoding {
  const known = Style.safeParse(style).data
  return {
    ...(known && { style: known }),
    ...(typeof explode === 'boolean' && { explode }),
    ...(allowReserved === true && { allowReserved }),
  }
}

/** The same for a 2.0 parameter, whose lists are joined by commas unless it says otherwise. */
export function readCollectionFormat({ type, collectionFormat }: JsonObject): Encoding {
  if (textOf(type) !== 'array') return {}
  const style = styleByCollectionFormat.get(collectionFormat)
  return { ...(style && { style }), explode: collectionFormat === 'multi' }
}
