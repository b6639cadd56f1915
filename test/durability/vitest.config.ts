import { defineConfig } from 'vitest/config'
import { testSettings } from '../support/settings.ts'
import { startWith } from '../support/start-with.ts'

export default defineConfig({
  test: {
    ...testSettings,
    include: ['test/durability/**/*.test.ts'],
    globalSetup: 'test/support/build-workflows.ts',
    // These two each take minutes, and the rest fit beside them.
    sequence: startWith('crashes', 'many-steps'),
    maxWorkers: 3,
  },
})
