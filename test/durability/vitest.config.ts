import { defineConfig } from 'vitest/config'
import { testSettings } from '../support/settings.ts'

export default defineConfig({
  test: {
    ...testSettings,
    include: ['test/durability/**/*.test.ts'],
    globalSetup: 'test/support/build-workflows.ts',
    // The crash test and the long runs each take minutes, and the rest fit beside them.
    maxWorkers: 3,
  },
})
