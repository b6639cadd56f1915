import { inspect } from 'node:util'
import type { ToolDeps } from '../deps.ts'
import type { Scrubber } from './scrubber.ts'

/** What a tool works with: nothing that it logs or writes to a file can hold one of its secrets. */
export function scrubbedDeps(deps: ToolDeps, { scrub, scrubBytes }: Scrubber): ToolDeps {
  const { blobs, log } = deps
  return {
    ...deps,
    blobs: {
      ...blobs,
      put: (tenantId, path, bytes) => blobs.put(tenantId, path, scrubBytes(bytes)),
    },
    log: {
      error(message, cause, facts = {}) {
        const entries = Object.entries(facts).map(([name, fact]) => [
          name,
          typeof fact === 'string' ? scrub(fact) : fact,
        ])
        log.error(scrub(message), scrub(inspect(cause)), Object.fromEntries(entries))
      },
    },
  }
}
