import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { fileURLToPath, pathToFileURL } from 'node:url'
import type { StateMachineDefinition } from 'aws-local-stepfunctions'

// This file lies two folders below the package's root, and so does the bundle made from it.
const dist = new URL('../../dist/', import.meta.url)

export const webFolder = fileURLToPath(new URL('web', dist))

/** How to run the program that reads documents. A host that runs from source runs it so too. */
export function readerProgram() {
  const isBundled = !import.meta.url.endsWith('.ts')
  if (isBundled) return { script: fileURLToPath(new URL('server/reader.js', dist)) }

  const tsx = pathToFileURL(createRequire(import.meta.url).resolve('tsx'))
  const script = fileURLToPath(new URL('../functions/extract/reader.ts', dist))
  return { script, execArgv: ['--import', tsx.href] }
}

export async function readRunWorkflow(): Promise<StateMachineDefinition> {
  return JSON.parse(await readFile(new URL('workflows/run.json', dist), 'utf8'))
}
