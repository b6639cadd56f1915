import bash from 'highlight.js/lib/languages/bash'
import go from 'highlight.js/lib/languages/go'
import java from 'highlight.js/lib/languages/java'
import json from 'highlight.js/lib/languages/json'
import python from 'highlight.js/lib/languages/python'
import rust from 'highlight.js/lib/languages/rust'
import sql from 'highlight.js/lib/languages/sql'
import typescript from 'highlight.js/lib/languages/typescript'
import xml from 'highlight.js/lib/languages/xml'
import yaml from 'highlight.js/lib/languages/yaml'
import { createLowlight } from 'lowlight'
import { createElement, Fragment, type ReactNode } from 'react'

const lowlight = createLowlight({ bash, go, java, json, python, rust, sql, typescript, xml, yaml })
lowlight.registerAlias({ typescript: ['javascript', 'js', 'jsx'], bash: ['shell'] })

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
  if (code.length > mostChars || !lowlight.registered(language)) return code
  return createElement(
    Fragment,
    null,
    ...lowlight.highlight(language, code).children.map(renderNode),
  )
}
