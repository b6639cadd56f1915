import { defineConfig } from 'vitest/config'
import { testSettings } from '../support/settings.ts'

export default defineConfig({
  test: {
    ...testSettings,
    include: ['test/upgrade/record.ts'],
    globalSetup: 'test/support/build-workflows.ts',
  },
})
