import { defineConfig } from 'vitest/config'
import { testSettings } from '../support/settings.ts'
import { startWith } from '../support/start-with.ts'

export default defineConfig({
  test: {
    ...testSettings,
    include: ['test/browser/**/*.test.ts'],
    globalSetup: 'test/support/build-all.ts',
    // Each runs a browser and a host, which keep most of a core busy.
    maxWorkers: 3,
    sequence: startWith('screens', 'people', 'threads'),
  },
})
