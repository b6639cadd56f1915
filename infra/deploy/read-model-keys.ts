import { keyNamesOf } from '../../functions/aws/key-names-of.ts'
import { RetinueError } from '../../lib/kernel/index.ts'
import type { Offering } from '../../lib/models/index.ts'

export function readModelKeys(offering: Offering, env: NodeJS.ProcessEnv): Map<string, string> {
  const keys = new Map<string, string>()
  for (const name of keyNamesOf(offering)) {
    const key = Object.hasOwn(env, name) ? env[name]?.trim() : undefined
    if (!key) {
      const message = `The offering takes a key from ${name}, which is not set. Set it and deploy again.`
      throw new RetinueError('invalid_input', message)
    }
    keys.set(name, key)
  }
  return keys
}
