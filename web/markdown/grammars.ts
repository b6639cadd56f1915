import { createLowlight } from 'lowlight'

export const lowlight = createLowlight()

/** Each is fetched when a block first needs it: together they are larger than the highlighter. */
const grammars = [
  { names: ['bash', 'sh', 'zsh', 'shell'], load: () => import('highlight.js/lib/languages/bash') },
  { names: ['go', 'golang'], load: () => import('highlight.js/lib/languages/go') },
  { names: ['java', 'jsp'], load: () => import('highlight.js/lib/languages/java') },
  { names: ['json', 'jsonc', 'json5'], load: () => import('highlight.js/lib/languages/json') },
  { names: ['python', 'py', 'ipython'], load: () => import('highlight.js/lib/languages/python') },
  { names: ['rust', 'rs'], load: () => import('highlight.js/lib/languages/rust') },
  { names: ['sql'], load: () => import('highlight.js/lib/languages/sql') },
  {
    names: ['typescript', 'ts', 'tsx', 'mts', 'cts', 'javascript', 'js', 'jsx'],
    load: () => import('highlight.js/lib/languages/typescript'),
  },
  {
    names: ['xml', 'html', 'xhtml', 'svg', 'rss', 'atom', 'xsd', 'xsl', 'plist'],
    load: () => import('highlight.js/lib/languages/xml'),
  },
  { names: ['yaml', 'yml'], load: () => import('highlight.js/lib/languages/yaml') },
]

const loading = new Map<string, Promise<void>>()

/** Resolves once `lowlight` knows the language. Undefined for one that has no grammar. */
export function loadGrammar(language: string): Promise<void> | undefined {
  const grammar = grammars.find(({ names }) => names.includes(language))
  if (grammar && !loading.has(language)) {
    const registering = grammar.load().then((module) => lowlight.register(language, module.default))
    loading.set(language, registering)
  }
  return loading.get(language)
}
