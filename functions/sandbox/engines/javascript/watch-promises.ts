import { type Node, parse } from 'acorn'

/** The guest's function that fails the script if the value that it is given is a promise that rejects. */
const watcherName = '__watchPromise'

const mayMakePromises = /\b(async|then|fetch|Promise|promises|import)\b/
const calls: unknown[] = ['CallExpression', 'ChainExpression']

function* droppedCalls(node: unknown): Generator<Node> {
  if (typeof node !== 'object' || node === null) return
  const { type, expression } = node as { type?: string; expression?: Node }
  if (type === 'ExpressionStatement' && expression && calls.includes(expression.type)) {
    yield expression
  }
  for (const child of Object.values(node)) yield* droppedCalls(child)
}

function treeOf(source: string, sourceType: 'commonjs' | 'module') {
  try {
    return parse(source, { ecmaVersion: 'latest', sourceType })
  } catch {
    // QuickJS reports the fault itself.
    return undefined
  }
}

/**
 * This build of QuickJS tells no one of an unhandled rejection, so a script that ends in `main()`
 * would fail in silence, with status 0. Each call whose result is dropped is therefore watched.
 */
export function watchPromises(source: string, sourceType: 'commonjs' | 'module'): string {
  if (!mayMakePromises.test(source)) return source
  const insertions = [...droppedCalls(treeOf(source, sourceType))]
    .flatMap(({ start, end }) => [
      { at: start, text: ` ${watcherName}(` },
      { at: end, text: ')' },
    ])
    .sort((one, other) => one.at - other.at)

  const pieces = insertions.map(
    ({ at, text }, index) => source.slice(insertions[index - 1]?.at ?? 0, at) + text,
  )
  return pieces.join('') + source.slice(insertions.at(-1)?.at ?? 0)
}
