import { type Document, isAlias, isCollection, isNode, isPair, parseDocument } from 'yaml'
import { limits, RetinueError } from '../../../kernel/index.ts'

const aliasFault = (fault: string) =>
  new RetinueError('invalid_input', `The spec has YAML aliases that ${fault}. Use $ref instead.`)

/** The library's own guard counts an anchor's uses, and so refuses honest specs. This counts values. */
function refuseAliasBombs(document: Document) {
  const sizeByAnchor = new Map<string, number>()
  let aliases = 0

  function sizeOf(node: unknown): number {
    if (isPair(node)) return sizeOf(node.key) + sizeOf(node.value)
    if (isAlias(node)) {
      // The library searches all anchors and aliases for each alias.
      if (++aliases > limits.specAliases) throw aliasFault(`number over ${limits.specAliases}`)
      const size = sizeByAnchor.get(node.source)
      if (size === undefined) throw aliasFault('lead nowhere, or into themselves')
      return size
    }
    if (!isNode(node)) return 0

    if (node.anchor) sizeByAnchor.delete(node.anchor)
    const items: unknown[] = isCollection(node) ? node.items : []
    const size = items.reduce<number>((sum, item) => sum + sizeOf(item), 1)
    if (size > limits.specValues) throw aliasFault('expand too far')
    if (node.anchor) sizeByAnchor.set(node.anchor, size)
    if (sizeByAnchor.size > limits.specAliases) throw aliasFault('have too many anchors')
    return size
  }
  sizeOf(document.contents)
}

function notYaml(error: Error) {
  // The lines after the first quote the text, which may have come from a protected address.
  const [cause = ''] = error.message.split(/:?\n/)
  const reason = cause.startsWith('Source contains multiple') ? 'It has several documents' : cause
  return new RetinueError(
    'invalid_input',
    `The spec is neither JSON nor valid YAML: ${reason.slice(0, 200)}. Mend it, and try again.`,
  )
}

export function parseYaml(text: string): unknown {
  // The check for repeated keys takes quadratic time. The last one counts, as in JSON.
  const options = { logLevel: 'error', schema: 'core', merge: true, uniqueKeys: false } as const
  try {
    const document = parseDocument(text, { ...options, stringKeys: true })
    if (document.errors[0]) throw document.errors[0]
    refuseAliasBombs(document)
    return document.toJS({ maxAliasCount: -1 })
  } catch (error) {
    throw error instanceof RetinueError || !(error instanceof Error) ? error : notYaml(error)
  }
}
