import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { startHost } from '../../infra/local/start-host.ts'
import { checkAssertions, shippedCasesOf } from '../../lib/skills/index.ts'
import { givenTenantAt } from '../support/stack-tenant.ts'

// npm run bench:skills -- [--show] [name ...]. docs/shipped.md says what is measured.

const { values, positionals: prefixes } = parseArgs({
  options: { show: { type: 'boolean' } },
  allowPositionals: true,
})
const isChosen = ({ name }) => prefixes.length === 0 || prefixes.some((p) => name.startsWith(p))

function verdictOf({ status, body }, assertions) {
  if (status !== 200) return `refused: ${body.code}`
  const failed = checkAssertions(body.output, assertions).filter(({ passed }) => !passed)
  const reasons = failed.map(({ assertion: { type, text, count }, fault }) => {
    return `${type} ${text ?? count}: ${fault}`
  })
  return failed.length === 0 ? 'passed' : `failed: ${reasons.join(' ')}`
}

async function runCases(owner) {
  const { items } = (await owner.get('/api/skills')).body
  console.log('| Skill | Case | Result | USD |\n| --- | --- | --- | --- |')
  for (const skill of items.filter(isChosen)) {
    for (const { name, input, assertions } of shippedCasesOf(skill.id)) {
      const path = `/api/agents/${skill.agentId}/skills/${skill.name}/invoke`
      const reply = await owner.post(path, { input })
      const verdict = verdictOf(reply, assertions)
      console.log(`| ${skill.name} | ${name} | ${verdict} | ${reply.body.costUsd ?? ''} |`)
      if (values.show) console.error(JSON.stringify(reply.body.output ?? reply.body.detail))
    }
  }
}

const folder = await mkdtemp(join(tmpdir(), 'retinue-bench-'))
const operatorToken = crypto.randomUUID()
const host = await startHost({
  env: { ...process.env, PORT: '0', RETINUE_DATA: folder, RETINUE_OPERATOR_TOKEN: operatorToken },
  print() {},
  writeLogLine: console.error,
})
try {
  await runCases((await givenTenantAt(host.url, operatorToken)).owner)
} finally {
  await host.stop()
  await rm(folder, { recursive: true })
}
