/** Indented, unless reading it would change it, as it would a number of twenty digits. */
function indented(json: string) {
  try {
    const value: unknown = JSON.parse(json)
    return JSON.stringify(value) === json ? JSON.stringify(value, null, 2) : undefined
  } catch {
    return undefined
  }
}

/** A result as the model gets it, but for the JSON on its last line, which is spread out. */
export function layOutResult(text: string) {
  const start = text.trimEnd().lastIndexOf('\n') + 1
  const json = /^[[{]/.test(text.slice(start)) ? indented(text.slice(start).trimEnd()) : undefined
  return json ? { code: text.slice(0, start) + json, language: 'json' } : { code: text }
}
