import { readFile } from 'node:fs/promises'
import { RetinueError } from '../../lib/kernel/index.ts'
import { type Offering, parseOffering } from '../../lib/models/index.ts'

const defaultOffering = new URL('default-offering.json', import.meta.url)

/** The text is what the functions carry, and the entries are what they are granted. */
export type LoadedOffering = { text: string; entries: Offering }

function refuseUnreadable(cause: Error): never {
  const message = `RETINUE_MODELS must be the path of a JSON file of models. ${cause.message}`
  throw new RetinueError('invalid_input', message, { cause })
}

/** The offering at a path, or the default one, provided that it can run on AWS. */
export async function loadOffering(path: string | undefined): Promise<LoadedOffering> {
  const text = await readFile(path || defaultOffering, 'utf8').catch(refuseUnreadable)
  const entries = parseOffering(text)

  const embedded = entries.find(({ provider }) => provider === 'embedded')
  if (embedded) {
    throw new RetinueError(
      'invalid_input',
      `The model "${embedded.id}" is embedded, and its engine and weights do not fit in a Lambda ` +
        'function. Take it out of the offering, or unset RETINUE_MODELS to offer Claude on Bedrock.',
    )
  }
  return { text, entries }
}
