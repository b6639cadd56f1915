import { onTestFinished } from 'vitest'
import { limits } from '../../lib/kernel/index.ts'

/** Short pages in this process until the test ends, since filling a real one takes many seconds. */
export function givenPageSize(pageItems: number) {
  const usual = limits.pageItems
  Object.assign(limits, { pageItems })
  onTestFinished(() => {
    Object.assign(limits, { pageItems: usual })
  })
}
