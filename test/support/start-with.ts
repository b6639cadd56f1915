import { BaseSequencer, type TestSpecification } from 'vitest/node'

/** Vitest starts with the longest files, and would leave short, slow ones to run alone at the end. */
export function startWith(...slowFiles: string[]) {
  const isSlow = ({ moduleId }: TestSpecification) =>
    slowFiles.some((name) => moduleId.endsWith(`/${name}.test.ts`))

  class SlowFirst extends BaseSequencer {
    override async sort(files: TestSpecification[]) {
      const sorted = await super.sort(files)
      return sorted.sort((a, b) => Number(isSlow(b)) - Number(isSlow(a)))
    }
  }
  return { sequencer: SlowFirst }
}
