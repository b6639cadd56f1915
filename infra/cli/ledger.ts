import { operatorRoutes } from '../../functions/api/operator.ts'
import { reconcileRoutes } from '../../functions/api/reconcile.ts'
import { hasCode } from '../../lib/kernel/index.ts'
import type { LedgerPart } from '../../lib/money/index.ts'
import { type ApiClient, apiClient } from '../deploy/api-client.ts'
import { type LedgerOptions, readLedgerOptions } from './ledger-options.ts'

export type Terminal = {
  print(line: string): void
  printError(line: string): void
  /** Replaces the last note. A blank one clears it. */
  showProgress(note: string): void
}

type Fault = LedgerPart & { message: string; mended: boolean }
type Report = { slug: string; parts: number; faults: Fault[]; error?: string }

const exitCodes = { agrees: 0, differs: 1, misused: 2, unfinished: 3 }

const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error))
const nameOfPart = ({ kind, key }: LedgerPart) => `${kind} (${key})`
const countOf = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`

async function* slugsOf(
  api: ApiClient,
  { slug }: LedgerOptions,
): AsyncGenerator<string, void, void> {
  if (slug) return yield slug
  let cursor: string | undefined
  do {
    const page = await api.call(operatorRoutes.listTenants, { query: { cursor } })
    yield* page.items.map((tenant) => tenant.slug)
    cursor = page.next ?? undefined
  } while (cursor)
}

async function faultsIn(
  api: ApiClient,
  action: LedgerOptions['action'],
  slug: string,
  part: LedgerPart,
) {
  const input = { params: { slug }, body: part }
  const mended =
    action === 'rebuild' ? await api.call(reconcileRoutes.rebuildLedgerPart, input) : undefined
  if (mended?.faults.length === 0) return []

  // A rebuild is not taken at its word.
  const { faults } = await api.call(reconcileRoutes.checkLedgerPart, input)
  const found = faults.length > 0 ? faults : (mended?.faults ?? [])
  return found.map((message): Fault => ({ ...part, message, mended: faults.length === 0 }))
}

/** One tenant's failure does not stop the others, unless the token is wrong for all of them. */
async function reconcile(api: ApiClient, options: LedgerOptions, slug: string, terminal: Terminal) {
  const report: Report = { slug, parts: 0, faults: [] }
  try {
    const input = { params: { slug }, query: { month: options.month } }
    const { items } = await api.call(reconcileRoutes.listLedgerParts, input)
    for (const part of items) {
      terminal.showProgress(`${slug}: ${nameOfPart(part)} (${report.parts + 1}/${items.length})`)
      report.faults.push(...(await faultsIn(api, options.action, slug, part)))
      report.parts++
    }
  } catch (error) {
    if (hasCode(error, 'unauthenticated') || hasCode(error, 'forbidden')) throw error
    report.error = messageOf(error)
  } finally {
    terminal.showProgress('')
  }
  return report
}

function describe({ slug, parts, faults, error }: Report): string {
  const mended = faults.filter((fault) => fault.mended).length
  const found = countOf(faults.length, 'difference') + (mended > 0 ? `, ${mended} mended` : '')
  const verdict = faults.length === 0 ? 'agrees with the ledger' : found
  const lines = faults.map(
    (fault) => `  ${fault.mended ? 'Mended ' : ''}${nameOfPart(fault)}: ${fault.message}`,
  )
  const heading = error ? `stopped. ${error}` : `${verdict} (${countOf(parts, 'part')})`
  return [`${slug}: ${heading}`, ...lines].join('\n')
}

function exitCodeOf(reports: Report[]) {
  if (reports.some(({ error }) => error)) return exitCodes.unfinished
  const differs = reports.some(({ faults }) => faults.some(({ mended }) => !mended))
  return differs ? exitCodes.differs : exitCodes.agrees
}

async function reconcileAll(options: LedgerOptions, terminal: Terminal) {
  const api = apiClient(options.url, { Authorization: `Bearer ${options.token}` })
  const reports: Report[] = []
  for await (const slug of slugsOf(api, options)) {
    const report = await reconcile(api, options, slug, terminal)
    if (!options.asJson) terminal.print(describe(report))
    reports.push(report)
  }

  const exitCode = exitCodeOf(reports)
  if (options.asJson) {
    terminal.print(JSON.stringify({ agrees: exitCode === exitCodes.agrees, tenants: reports }))
  } else if (exitCode === exitCodes.differs && options.action === 'check') {
    terminal.print('\n"retinue ledger rebuild" makes these anew from the ledger.')
  }
  return exitCode
}

/** `retinue ledger`. Answers the exit code. */
export async function ledger(args: string[], env: NodeJS.ProcessEnv, terminal: Terminal) {
  let options: LedgerOptions
  try {
    options = readLedgerOptions(args, env)
  } catch (error) {
    terminal.printError(`${messageOf(error)}\nSee "retinue ledger --help".`)
    return exitCodes.misused
  }
  return reconcileAll(options, terminal).catch((error: unknown) => {
    terminal.printError(messageOf(error))
    return exitCodes.unfinished
  })
}
