import type { Script } from '../../schema.ts'

const otherLanguages = new Map(
  Object.entries({
    ...{ py: 'Python', rb: 'Ruby', pl: 'Perl', php: 'PHP', r: 'R', go: 'Go', lua: 'Lua' },
    ...{ ts: 'TypeScript', mts: 'TypeScript', ps1: 'PowerShell', bat: 'batch', zsh: 'zsh' },
  }),
)

type Found = { runs: Script['language'] } | { other: string } | undefined

/** By the name's ending, or else by the `#!` line. Undefined for a file that is no code. */
export function languageOf(path: string, text: string): Found {
  const ending = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? ''
  if (['js', 'mjs', 'cjs'].includes(ending)) return { runs: 'javascript' }
  if (['sh', 'bash'].includes(ending)) return { runs: 'shell' }
  const other = otherLanguages.get(ending)
  if (other) return { other }

  const interpreter = /^#! ?\S*\/(?:env +(?:-S +)?)?([a-z]+)/.exec(text.slice(0, 200))?.[1]
  if (interpreter === 'node') return { runs: 'javascript' }
  if (interpreter === 'sh' || interpreter === 'bash') return { runs: 'shell' }
  return interpreter ? { other: interpreter } : undefined
}
