import { createElement, Fragment, type ReactNode, use } from 'react'
import { loadGrammar, lowlight } from './grammars.ts'

/** Past this, colouring on every streamed word would make the page stutter. */
const mostChars = 20_000

type Node = ReturnType<typeof lowlight.highlight>['children'][number]

function renderNode(node: Node): ReactNode {
  if (node.type === 'text') return node.value
  if (node.type !== 'element') return null
  const className = [node.properties.className].flat().join(' ')
  return createElement('span', { className }, ...node.children.map(renderNode))
}

export function Highlighted({ code, language }: { code: string; language: string }) {
  const name = language.toLowerCase()
  const grammar = code.length > mostChars ? undefined : loadGrammar(name)
  if (!grammar) return code

  use(grammar)
  return createElement(Fragment, null, ...lowlight.highlight(name, code).children.map(renderNode))
}
