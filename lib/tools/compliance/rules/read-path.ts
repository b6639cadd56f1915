export type Found = {
  /** Undefined for each place where the path leads nowhere. */
  values: unknown[]
  /** The path met a list, or several fields that differ only in case. */
  isList: boolean
}

/**
 * Every value at a dotted path. A name may itself hold dots. Case is ignored, since some servers
 * would read "Amount" for "amount".
 */
export function readPath(root: unknown, path: string): Found {
  const found: Found = { values: [], isList: false }

  function visit(value: unknown, rest: string): void {
    if (Array.isArray(value)) {
      found.isList = true
      for (const item of value) visit(item, rest)
      return
    }
    if (!rest) {
      found.values.push(value)
      return
    }
    const fields = value && typeof value === 'object' ? Object.entries(value) : []
    const onPath = fields
      .map(([name, inner]) => ({ step: `${name.toLowerCase()}.`, inner }))
      .filter(({ step }) => rest.startsWith(step))
    if (onPath.length === 0) found.values.push(undefined)
    if (onPath.length > 1) found.isList = true
    for (const { step, inner } of onPath) visit(inner, rest.slice(step.length))
  }

  visit(root, `${path.toLowerCase()}.`)
  return found
}
