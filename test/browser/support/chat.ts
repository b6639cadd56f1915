import type { Page } from 'playwright-core'

export const composer = (page: Page) => page.getByRole('textbox', { name: 'Message', exact: true })

export const transcript = (page: Page) => page.getByRole('region', { name: 'Conversation' })

export const button = (within: Pick<Page, 'getByRole'>, name: string) =>
  within.getByRole('button', { name, exact: true })

export async function send(page: Page, text: string) {
  await composer(page).fill(text)
  await button(page, 'Send').click()
}

/** Waits until the last turn has ended and been read back from the server. */
export const untilAnswered = (page: Page) => button(page, 'Retry').waitFor()

/** The text of every message and reply, in order. */
export async function said(page: Page) {
  const texts = await transcript(page).locator('.bubble, .reply > .markdown').allInnerTexts()
  return texts.map((text) => text.trim())
}

/** A model's reply that stops after its first part until the test lets it go on. */
export function pausedReply(first: string, rest: string) {
  let resume: () => void
  const resumed = new Promise<void>((resolve) => {
    resume = resolve
  })
  async function* chunks() {
    yield first
    await resumed
    yield rest
  }
  return { reply: () => ({ chunks: chunks() }), resume }
}
