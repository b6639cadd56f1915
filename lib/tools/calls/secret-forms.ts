/** Any shorter, and its encodings would be found all over innocent text. */
const leastEncodedChars = 4

const hexOf = (character: string) => character.charCodeAt(0).toString(16).padStart(4, '0')

function jsonForms(secret: string): string[] {
  const escaped = JSON.stringify(secret).slice(1, -1)
  const unicode = (characters: RegExp) => escaped.replace(characters, (one) => `\\u${hexOf(one)}`)
  return [
    escaped,
    JSON.stringify(escaped).slice(1, -1),
    // As PHP, Python and Go write it.
    escaped.replaceAll('/', '\\/'),
    unicode(/[^ -~]/g),
    unicode(/[<>&]/g),
  ]
}

function urlForms(secret: string): string[] {
  const component = encodeURIComponent(Buffer.from(secret).toString())
  const form = new URLSearchParams([['', secret]]).toString().slice(1)
  const lower = (text: string) => text.replace(/%[\dA-F]{2}/g, (code) => code.toLowerCase())
  return [component, form, lower(component), lower(form), encodeURIComponent(component)]
}

/** In a longer text it may start at any of three bytes. These characters depend on it alone. */
function base64Forms(bytes: Buffer): string[] {
  return (['base64', 'base64url'] as const).flatMap((alphabet) => [
    bytes.toString(alphabet),
    ...[0, 1, 2].map((offset) => {
      const encoded = Buffer.concat([Buffer.alloc(offset), bytes]).toString(alphabet)
      const first = Math.ceil((offset * 8) / 6)
      return encoded.slice(first, Math.floor(((offset + bytes.length) * 8) / 6))
    }),
  ])
}

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }

/** The ways in which a server or a script commonly gives a secret back. */
export function formsOf(secret: string): string[] {
  if (secret.length < leastEncodedChars) return [secret]
  const bytes = Buffer.from(secret)
  const hex = bytes.toString('hex')
  return [
    secret,
    // As it stands in a file, which is searched byte by byte.
    bytes.toString('latin1'),
    secret.replace(/[&<>"]/g, (character) => entities[character] ?? character),
    ...jsonForms(secret),
    ...urlForms(secret),
    ...base64Forms(bytes),
    hex,
    hex.toUpperCase(),
  ]
}
