import { execFileSync } from 'node:child_process'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { filesAt } from './fingerprint.js'
import { inProject } from './project.js'

const toolchain = ['package.json', 'package-lock.json', 'tsconfig.json', 'infra/build']

/**
 * What is built into dist/, a folder each. Tools are imported only when they are needed, so that
 * a warm start loads none of them.
 * @type {Record<string, { inputs(): string[], build(folder: string): Promise<unknown> }>}
 */
export const targets = {
  workflows: {
    inputs: () => [...toolchain, 'workflows', 'lib/runs/progress.ts'],
    async build(folder) {
      const { tsImport } = await import('tsx/esm/api')
      const synthesizer = await tsImport('./synthesize-run-workflow.ts', import.meta.url)
      const definition = synthesizer.synthesizeRunWorkflow()
      await writeFile(join(folder, 'run.json'), JSON.stringify(definition, null, 2))
    },
  },

  server: {
    inputs: () => [...toolchain, 'lib', 'functions', 'infra/local', 'infra/cli'],
    async build(folder) {
      const { bundleServer } = await import('./bundle-server.js')
      await bundleServer(folder)
    },
  },

  web: {
    inputs() {
      const shared = filesAt('lib').filter((file) => /(schema|limits)\.ts$/.test(file))
      return [...toolchain, 'web', 'vite.config.ts', ...shared]
    },
    async build(folder) {
      // In a process of its own, since Vite reads NODE_ENV, which a test run has set, and sets it.
      const vite = inProject('node_modules/vite/bin/vite.js')
      const flags = ['--outDir', folder, '--emptyOutDir', '--logLevel', 'warn']
      execFileSync(process.execPath, [vite, 'build', ...flags], {
        cwd: inProject(),
        env: { ...process.env, NODE_ENV: 'production' },
        stdio: ['ignore', process.stderr, process.stderr],
      })
    },
  },
}
