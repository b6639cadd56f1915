import { RetinueError } from '../../lib/kernel/index.ts'
import type { Offering } from '../../lib/models/index.ts'

const thisMachine = /^(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/

/** The offering that served `npm start` is the likeliest to be deployed by mistake. */
export function refuseLocalServers(offering: Offering): void {
  for (const entry of offering) {
    if (entry.provider !== 'openai' || !thisMachine.test(new URL(entry.baseUrl).hostname)) continue
    throw new RetinueError(
      'invalid_input',
      `The model "${entry.id}" is at ${entry.baseUrl}, which AWS cannot reach. Give it a public ` +
        'address, or unset RETINUE_MODELS to offer Claude on Bedrock.',
    )
  }
}
