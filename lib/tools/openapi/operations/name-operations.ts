import { sha256 } from '../../../kernel/index.ts'
import { prose } from '../document/prose.ts'
import type { Spec } from '../document/spec.ts'
import { uniqueNames } from '../document/unique-names.ts'
import { idOf, labelOf, type Operation } from './list-operations.ts'

const wordsOf = ({ method, path }: Operation) =>
  [method.toLowerCase(), ...(path.match(/[\p{L}\p{N}]+/gu) ?? [])].join('_')

function repeatsOf(names: string[]) {
  const seen = new Set<string>()
  return new Set(names.filter((name) => seen.has(name) || !seen.add(name)))
}

/**
 * The key of each operation. Grants and rules hang on it, so it does not depend on the order of the
 * spec: operations that would share a name all get a longer one.
 */
export function nameOperations(spec: Spec, operations: Operation[]) {
  const sharedIds = repeatsOf(operations.map(idOf).filter(Boolean))
  for (const id of sharedIds) {
    spec.warn(`Several operations have the id ${id}, so their names add the method and path.`)
  }
  function wanted(operation: Operation) {
    const id = idOf(operation)
    return sharedIds.has(id) ? `${id}_${wordsOf(operation)}` : id || wordsOf(operation)
  }

  const sharedNames = repeatsOf(operations.map(wanted))
  const claim = uniqueNames()
  return operations.map((operation) => {
    const name = wanted(operation)
    const isMadeUp = name !== idOf(operation)
    const mark = sha256(`${operation.method} ${operation.path}`).slice(0, 6)
    return { operation, key: claim(isMadeUp && sharedNames.has(name) ? `${name}_${mark}` : name) }
  })
}

/** `createMessage` and `create_message` are "Create message". */
const idAsWords = (operation: Operation) =>
  idOf(operation)
    .replace(/(?<=[a-z\d])[A-Z](?=[a-z])/g, (initial) => ` ${initial.toLowerCase()}`)
    .replace(/[_./-]+/g, ' ')
    .replace(/^[a-z]/, (initial) => initial.toUpperCase())

export function describeOperation(operation: Operation) {
  const { fields, item } = operation
  const details = prose(fields.description, 700)
  const summary = prose(fields.summary, 200) || (details ? '' : prose(idAsWords(operation), 200))
  const words = details.startsWith(summary.replace(/\.$/, '')) ? [details] : [summary, details]
  const sentences = words.filter(Boolean).map((text) => text.replace(/[\p{L}\p{N}]$/u, '$&.'))
  if (sentences.length === 0) sentences.push(prose(item.summary ?? item.description, 200))
  if (fields.deprecated === true) sentences.unshift('Deprecated.')
  const firstSentence = summary || details.split('. ')[0]
  return {
    title: prose(firstSentence || labelOf(operation), 100).replace(/\.$/, ''),
    description: [...sentences, `(${labelOf(operation)})`].filter(Boolean).join(' '),
  }
}
