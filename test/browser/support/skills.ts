import type { Page } from 'playwright-core'

/** A step of the skill editor. */
export const step = (page: Page, name: string) => page.getByRole('tab', { name })
