import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { inProject, readJson } from './project.js'

/** Whether all that the lock file requires is there, however it was installed. */
function isInstalled() {
  // npm writes this last, so an install that was cut short lacks it.
  if (!existsSync(inProject('node_modules/.package-lock.json'))) return false

  return Object.entries(readJson('package-lock.json').packages).every(([folder, locked]) => {
    if (folder === '' || locked.optional) return true
    const manifest = join(folder, 'package.json')
    return existsSync(inProject(manifest)) && readJson(manifest).version === locked.version
  })
}

export function installMissing() {
  if (isInstalled()) return

  console.error('Installing dependencies. This takes a minute or two, once.')
  // No dependency needs its install script, and our own `prepare` would wait for our lock.
  const flags = '--ignore-scripts --include=dev --include=optional --no-audit --no-fund'
  const { status } = spawnSync(`npm ci ${flags} --loglevel=error`, {
    cwd: inProject(),
    shell: true,
    stdio: ['ignore', 2, 2],
  })
  if (status !== 0) throw new Error('npm could not install the dependencies. It says why above.')
}
