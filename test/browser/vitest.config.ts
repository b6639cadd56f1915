import { defineConfig } from 'vitest/config'
import { testSettings } from '../support/settings.ts'

export default defineConfig({
  test: {
    ...testSettings,
    include: ['test/browser/**/*.test.ts'],
    globalSetup: 'test/support/build-all.ts',
    // A browser and a host for each file are as much as a small machine can run on time.
    fileParallelism: false,
  },
})
