/**
 * Reads "$1,200.50" and ".5", and a blank as null. A comma that separates no thousands is left for
 * the server to refuse.
 */
export function readUsd(typed: string): string | null {
  if (!typed.trim()) return null
  const bare = typed
    .trim()
    .replace(/^\$\s*/, '')
    .replace(/^\./, '0.')
  return /^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(bare) ? bare.replaceAll(',', '') : bare
}
