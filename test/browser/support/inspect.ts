import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import type axe from 'axe-core'
import type { Page } from 'playwright-core'

const axeSource = readFileSync(
  createRequire(import.meta.url).resolve('axe-core/axe.min.js'),
  'utf8',
)

// Every rule still runs. Describing each element that passes would take longer than the rules do.
const runAxe = "axe.run({ resultTypes: ['violations'] }).then(({ violations }) => violations)"

/** What axe-core finds wrong with the page as it stands. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  // Evaluated through the debugger, as the content security policy would refuse a script tag.
  if (await page.evaluate('!window.axe')) await page.evaluate(axeSource)
  const violations = await page.evaluate<axe.Result[]>(runAxe)
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 160)} ${failureSummary}`),
  )
}

/** The parts of the page that scroll sideways. Code and tables in a reply are meant to. */
export const sidewaysScrollers = (page: Page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('html, main, dialog, .transcript, .sidebar')]
      .filter((element) => element.scrollWidth > element.clientWidth)
      .map((element) => element.className || element.tagName),
  )
