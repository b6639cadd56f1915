import { openDatabase } from '../../infra/local/database/open-database.ts'
import { exportCosts } from '../../lib/money/index.ts'
import { clock, financeOf, month } from './busy-tenant.ts'

// One export in a process of its own, so that the peak of memory is the export's alone.

const [endpoint, tenantId] = process.argv.slice(2)
const { tables } = await openDatabase({ endpoint })
const deps = { ...tables, clock }
const query = { format: 'csv', decimal: 'point', ...month }
const linesBetweenSamples = 10_000

const startMs = performance.now()
const seen = { lines: 0, bytes: 0, liveBytes: 0 }
let nextSample = 0
for await (const chunk of (await exportCosts(deps, financeOf(tenantId), query)).chunks) {
  seen.lines += chunk.split('\n').length - 1
  seen.bytes += Buffer.byteLength(chunk)
  if (seen.lines < nextSample) continue
  nextSample += linesBetweenSamples
  globalThis.gc()
  seen.liveBytes = Math.max(seen.liveBytes, process.memoryUsage().heapUsed)
}

const residentBytes = process.resourceUsage().maxRSS * 1024
console.log(JSON.stringify({ ...seen, residentBytes, ms: performance.now() - startMs }))
