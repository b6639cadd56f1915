import type { BrowserContextOptions, Page } from 'playwright-core'
import { afterAll, expect, onTestFinished } from 'vitest'
import { launchChromium } from './chromium.ts'

/** A folder for pictures of every screen, and of each page whose test fails. */
export const screenshots = process.env.RETINUE_SCREENSHOTS

export const wide = { width: 1280, height: 800 }

export const phone = { viewport: { width: 375, height: 720 }, isMobile: true, hasTouch: true }

// Chromium logs every refused or broken request, and tests cause those on purpose.
const isAboutNetwork = (text: string) => text.startsWith('Failed to load resource')

function collectFaults(page: Page) {
  const faults: string[] = []
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message))
  page.on('console', (message) => {
    // Violations of the content security policy arrive here too.
    if (message.type() === 'error' && !isAboutNetwork(message.text())) faults.push(message.text())
  })
  page.on('request', (request) => {
    if (new URL(request.url()).hostname !== '127.0.0.1') faults.push(`Requested ${request.url()}`)
  })
  return faults
}

/** Chromium, for one test file. Call it at the top level. */
export async function givenBrowser() {
  const browser = await launchChromium()
  afterAll(() => browser.close())

  /** A page with cookies of its own. Its test fails on a console error or a request elsewhere. */
  async function open(options: BrowserContextOptions = {}) {
    const context = await browser.newContext({
      viewport: wide,
      locale: 'en-US',
      reducedMotion: 'reduce',
      permissions: ['clipboard-read', 'clipboard-write'],
      ...options,
    })
    context.setDefaultTimeout(30_000)
    const page = await context.newPage()
    const faults = collectFaults(page)
    onTestFinished(async ({ task }) => {
      const hasFailed = screenshots && task.result?.state === 'fail'
      if (hasFailed) await page.screenshot({ path: `${screenshots}/failed-${task.id}.png` })
      await context.close()
      expect(faults).toEqual([])
    })
    return page
  }

  /** Opens a sign-in link in a new page, and waits for the chat. */
  async function signIn(link: string, options?: BrowserContextOptions) {
    const page = await open(options)
    await page.goto(link)
    await page.getByRole('button', { name: 'Sign in', exact: true }).click()
    await page.getByRole('textbox', { name: 'Message' }).waitFor()
    return page
  }

  return { open, signIn }
}
