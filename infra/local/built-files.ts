import { readFile } from 'node:fs/promises'
import { fileURLToPath } from 'node:url'
import type { StateMachineDefinition } from 'aws-local-stepfunctions'

// This file lies two folders below the package's root, and so does the bundle made from it.
const dist = new URL('../../dist/', import.meta.url)

export const webFolder = fileURLToPath(new URL('web', dist))

export async function readRunWorkflow(): Promise<StateMachineDefinition> {
  return JSON.parse(await readFile(new URL('workflows/run.json', dist), 'utf8'))
}
