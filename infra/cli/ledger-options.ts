import { parseArgs } from 'node:util'
import * as z from 'zod'
import { parseInput } from '../../lib/kernel/index.ts'
import { LedgerPartsQuery } from '../../lib/money/index.ts'
import { readSettings } from '../local/read-settings.ts'

const Options = z.object({
  action: z.enum(['check', 'rebuild'], 'Say check or rebuild.'),
  '--tenant': z
    .string()
    .regex(/^[\w-]+$/, "Give the tenant's slug, as in its chat URL.")
    .optional(),
  '--month': LedgerPartsQuery.shape.month,
  '--url': z.url({ protocol: /^https?$/, error: 'Give a URL that starts with http(s)://.' }),
  RETINUE_OPERATOR_TOKEN: z
    .string("Set it to the operator's token.")
    .regex(/^[!-~]+$/, 'A token is printable ASCII without spaces.'),
})

/** Where `retinue start` listens with the same settings. */
function localUrl(env: NodeJS.ProcessEnv) {
  const { publicUrl, host, port } = readSettings(env)
  return publicUrl ?? `http://${host.includes(':') ? `[${host}]` : host}:${port}`
}

export function readLedgerOptions(args: string[], env: NodeJS.ProcessEnv) {
  const [text, flag] = [{ type: 'string' }, { type: 'boolean' }] as const
  const { values, positionals } = parseArgs({
    args,
    options: { tenant: text, all: flag, month: text, url: text, json: flag },
    allowPositionals: true,
  })
  const options = parseInput(Options, {
    action: positionals.join(' '),
    '--tenant': values.tenant,
    '--month': values.month,
    '--url': values.url ?? localUrl(env),
    RETINUE_OPERATOR_TOKEN: env.RETINUE_OPERATOR_TOKEN || undefined,
  })
  if ((values.tenant === undefined) === !values.all) {
    throw new Error('Give either --tenant <slug> or --all.')
  }
  return {
    action: options.action,
    slug: options['--tenant'],
    month: options['--month'],
    url: new URL(options['--url']).origin,
    token: options.RETINUE_OPERATOR_TOKEN,
    asJson: values.json ?? false,
  }
}
export type LedgerOptions = ReturnType<typeof readLedgerOptions>
