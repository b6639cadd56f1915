import { defineConfig } from 'vitest/config'
import { testSettings } from './test/support/settings.ts'

export default defineConfig({
  test: {
    ...testSettings,
    include: ['test/**/*.test.{ts,tsx}'],
    exclude: ['test/browser/**', 'test/package/**'],
    globalSetup: 'test/support/build-workflows.ts',
  },
})
