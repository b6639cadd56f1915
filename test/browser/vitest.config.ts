import { defineConfig } from 'vitest/config'
import { testSettings } from '../support/settings.ts'
import { startWith } from '../support/start-with.ts'

export default defineConfig({
  test: {
    ...testSettings,
    include: ['test/browser/**/*.test.ts'],
    globalSetup: 'test/support/build-all.ts',
    // Each runs a browser and a host, which keep a core busy.
    maxWorkers: 2,
    sequence: startWith('screens', 'people', 'threads'),
  },
})
