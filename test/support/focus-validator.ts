import { execFile } from 'node:child_process'
import { mkdtemp, rm, symlink, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { describe, onTestFinished } from 'vitest'

/** What is true of Retinue. Each turns on rules that the validator would otherwise skip. */
const criteria = [
  'ACCOUNT_NAMING_SUPPORTED',
  'NEGOTIATED_PRICING_SUPPORTED',
  'PUBLIC_PRICE_LIST_SUPPORTED',
  'TAGGING_SUPPORTED',
  'UNIT_PRICING_SUPPORTED',
  'USAGE_MEASUREMENT_SUPPORTED',
]

/** The ids of the rules by their outcome. The exit code says nothing of them. */
async function validate(program: string, csv: string, options: string[] = []) {
  const cwd = await mkdtemp(join(tmpdir(), 'retinue-focus-'))
  onTestFinished(() => rm(cwd, { recursive: true }))
  // It looks for its own list of currencies under the working folder.
  const installed = join(dirname(program), '../lib/python3.12/site-packages/focus_validator')
  await symlink(installed, join(cwd, 'focus_validator'))
  await writeFile(join(cwd, 'export.csv'), csv)
  await writeFile(join(cwd, 'quiet.yaml'), 'version: 1')

  const { stdout } = await promisify(execFile)(
    program,
    [
      ...['--data-file', 'export.csv', '--validate-version', '1.2', '--block-download'],
      ...['--applicability-criteria', criteria.join(','), ...options],
    ],
    { cwd, env: { LOGGING_CONFIG: 'quiet.yaml', PYTHONUTF8: '1' } },
  )
  const rulesThat = (outcome: string) =>
    [...stdout.matchAll(new RegExp(`^\\S+ (\\S+): ${outcome}\\b`, 'gm'))].map(([, rule]) => rule)
  return { passed: rulesThat('PASS'), failed: rulesThat('FAIL') }
}

/** Tests that need the FinOps Foundation's validator. CI may not skip them. */
export function describeWithValidator(title: string, define: (validate) => void) {
  const program = process.env.RETINUE_FOCUS_VALIDATOR
  if (program) return describe(title, () => define(validate.bind(null, resolve(program))))

  const need = 'needs RETINUE_FOCUS_VALIDATOR, from .ci/install-focus-validator'
  if (process.env.CI) throw new Error(`CI ${need}.`)
  return describe(title, (it) => it.skip(need, () => {}))
}
