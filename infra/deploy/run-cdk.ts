import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import { RetinueError } from '../../lib/kernel/index.ts'
import { inProject } from '../build/project.js'

export type RunCdk = (args: string[], env: NodeJS.ProcessEnv) => Promise<void>

export const runCdk: RunCdk = async (args, env) => {
  const cdk = fileURLToPath(import.meta.resolve('aws-cdk/bin/cdk'))
  const child = spawn(process.execPath, [cdk, ...args], { cwd: inProject(), env, stdio: 'inherit' })
  const [exitCode] = await once(child, 'exit')
  if (exitCode === 0) return
  throw new RetinueError('internal', `cdk ${args[0]} failed. Mend what it says and deploy again.`)
}
