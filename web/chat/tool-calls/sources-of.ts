import type { ToolCallView } from '../../../lib/threads/schema.ts'
import { safeUrl } from '../../markdown/safe-url.ts'

export type ShownSource = { title: string; url: string; host: string; isUsed: boolean }

/** Each web page once. Those that the answer names or the agent read go before those only found. */
export function sourcesOf(answer: string, calls: Pick<ToolCallView, 'name' | 'sources'>[]) {
  const shown = new Map<string, ShownSource>()
  for (const { name, sources = [] } of calls) {
    for (const source of sources) {
      const url = safeUrl(source.url)
      if (!url?.startsWith('http')) continue
      const host = new URL(url).host.replace(/^www\./, '')
      const known = shown.get(url)
      const isUsed = known?.isUsed || name !== 'web_search' || answer.includes(source.url)
      shown.set(url, { title: known?.title ?? (source.title.trim() || host), url, host, isUsed })
    }
  }
  return [...shown.values()].sort((one, other) => Number(other.isUsed) - Number(one.isUsed))
}
