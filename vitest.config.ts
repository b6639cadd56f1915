import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'
import { BaseSequencer, type TestSpecification } from 'vitest/node'
import { testSettings } from './test/support/settings.ts'

const isStackTest = ({ moduleId }: TestSpecification) => moduleId.endsWith('/aws/stack.test.ts')

/** Vitest starts with the longest files, and would leave this short, slow one to run alone. */
class StackFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const sorted = await super.sort(files)
    return sorted.sort((a, b) => Number(isStackTest(b)) - Number(isStackTest(a)))
  }
}

export default defineConfig({
  test: {
    ...testSettings,
    include: ['test/**/*.test.{ts,tsx}'],
    exclude: ['test/browser/**', 'test/durability/**', 'test/package/**'],
    globalSetup: 'test/support/build-workflows.ts',
    // One more than the cores, as tests spend part of their time waiting.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    sequence: { sequencer: StackFirst },
  },
})
