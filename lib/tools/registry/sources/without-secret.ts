import { RetinueError } from '../../../kernel/index.ts'
import { formsOf } from '../../calls/secret-forms.ts'

const mask = '[secret]'
/** A shorter one would match ordinary words, and spoil what it is taken out of. */
const leastChars = 8

// Whole forms alone: the pieces that a call's scrubber also hides could be a spec's own words.
const masked = (text: string, forms: string[]) =>
  forms.reduce((rest, form) => rest.replaceAll(form, mask), text)

/** A server may echo the token that it was sent, and what it answers here is stored and shown. */
export async function withoutSecret<Json>(secret: string | undefined, read: () => Promise<Json>) {
  if (!secret || secret.length < leastChars) return read()
  const forms = [...new Set(formsOf(secret))]
  const inText = (_: string, value: unknown) =>
    typeof value === 'string' ? masked(value, forms) : value
  try {
    return JSON.parse(JSON.stringify(await read(), inText)) as Json
  } catch (error) {
    if (!(error instanceof RetinueError)) throw error
    const fields = error.fields?.map(({ field, message }) => ({
      field: masked(field, forms),
      message: masked(message, forms),
    }))
    throw new RetinueError(error.code, masked(error.message, forms), { fields })
  }
}
