import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { parseArgs, promisify } from 'node:util'
import { deletePartition } from '../../lib/aws/index.ts'
import { formatUsd, reportCosts, summariseFinishedDays } from '../../lib/money/index.ts'
import { views } from '../../lib/money/reports/views.ts'
import { CostAxis } from '../../lib/money/schema.ts'
import { financeOf, month, startBusyTenant } from './busy-tenant.ts'

// npm run bench:costs -- --rows 10000,100000. docs/costs.md says what is measured.

const mostTimeRatio = 2
const mostMemoryRatio = 1.25

const { values } = parseArgs({ options: { rows: { type: 'string', default: '100000,1000000' } } })
const sizes = values.rows.split(',').map(Number)
assert(sizes.length === 2 && sizes.every((size) => size >= 100), 'Give --rows <few>,<many>.')

const log = (text: string) => console.error(`${new Date().toISOString().slice(11, 19)} ${text}`)
const median = (figures: number[]) => figures.toSorted((a, b) => a - b)[figures.length >> 1]

function printHeading(title: string) {
  const [few, many] = sizes.map((size) => `${size.toLocaleString('en')} rows`)
  console.log(`\n| ${title} | ${few} | ${many} | Ratio |\n| --- | --- | --- | --- |`)
}

/** A ratio above `target` fails the run. */
function printRow(name: string, [few, many]: number[], unit: string, target = Infinity) {
  const isMissed = many / few > target
  if (isMissed) process.exitCode = 1
  const ratio = `${(many / few).toFixed(2)}${isMissed ? ' (missed)' : ''}`
  console.log(`| ${name} | ${few.toFixed(0)} ${unit} | ${many.toFixed(0)} ${unit} | ${ratio} |`)
}

async function timeReport({ deps, tenantId, booked }, query) {
  const startMs = performance.now()
  const { totalUsd } = await reportCosts(deps, financeOf(tenantId), { ...month, ...query })
  const ms = performance.now() - startMs
  if (!query.team) assert.equal(totalUsd, formatUsd(booked.amount))
  return ms
}

/** The sizes take turns, so that whatever else the machine does slows both alike. */
async function timeInTurns(tenants, query, rounds: number, prepare) {
  const times = tenants.map(() => [])
  for (let round = 0; round < rounds; round++) {
    for (const [index, tenant] of tenants.entries()) {
      await prepare(tenant)
      times[index].push(await timeReport(tenant, query))
    }
  }
  return times.map(median)
}

async function dropSummaries({ deps, tenantId }) {
  for (const { name } of views) await deletePartition(deps.table, `T#${tenantId}#SUMMARY#${name}`)
}

async function measureReports(tenants) {
  const afterACall = (tenant) => tenant.call()
  printHeading('Report by')
  for (const groupBy of CostAxis.options) {
    printRow(groupBy, await timeInTurns(tenants, { groupBy }, 11, afterACall), 'ms', mostTimeRatio)
  }

  printHeading('Harder reports')
  const [{ deps, tenantId }] = tenants
  const { rows } = await reportCosts(deps, financeOf(tenantId), { ...month, groupBy: 'team' })
  const ofTeam = { groupBy: 'skill', team: rows[0].key }
  printRow('skill, for the dearest team', await timeInTurns(tenants, ofTeam, 5, afterACall), 'ms')
  for (const groupBy of ['skill', 'user']) {
    const times = await timeInTurns(tenants, { groupBy }, 3, dropSummaries)
    printRow(`${groupBy}, with no day packed`, times, 'ms')
  }
}

async function exportApart({ endpoint, tenantId, booked }) {
  const script = fileURLToPath(new URL('./export-costs.ts', import.meta.url))
  const flags = [...process.execArgv, '--expose-gc', script, endpoint, tenantId]
  const result = JSON.parse((await promisify(execFile)(process.execPath, flags)).stdout)
  assert.equal(result.lines, booked.rows + 1)
  return result
}

async function measureExports(tenants) {
  const results = []
  for (const tenant of tenants) results.push(await exportApart(tenant))
  const figures = (name: string, per: number) => results.map((result) => result[name] / per)
  printHeading('CSV export')
  printRow('Peak live heap', figures('liveBytes', 1e6), 'MB', mostMemoryRatio)
  printRow('Peak resident memory', figures('residentBytes', 1e6), 'MB', mostMemoryRatio)
  printRow('File', figures('bytes', 1e6), 'MB')
  printRow('Time', figures('ms', 1000), 's')
}

const tenants = await Promise.all(sizes.map((size) => startBusyTenant(size, log)))
try {
  for (const tenant of tenants) {
    await tenant.fill()
    await summariseFinishedDays(tenant.deps)
  }
  await measureReports(tenants)
  await measureExports(tenants)
} finally {
  await Promise.all(tenants.map((tenant) => tenant.stop()))
}
