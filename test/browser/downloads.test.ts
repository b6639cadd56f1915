import { readFile } from 'node:fs/promises'
import { expect, it } from 'vitest'
import { givenStack } from '../support/stack.ts'
import { givenBrowser } from './support/browser.ts'
import { button, send, untilAnswered } from './support/chat.ts'
import { inspect } from './support/inspect.ts'

const stack = await givenStack()
const browser = await givenBrowser()

const table = (row: string) => `| Tea | Chests |\n| --- | ---: |\n| ${row} |`

it("saves one of a reply's tables as CSV, by keyboard", async () => {
  const page = await browser.signIn((await stack.givenTenant()).signInUrl)
  const text = `## North\n\n${table('Assam | 12')}\n\n## South\n\n${table('Sencha | 7')}`
  stack.model.script(() => ({ text }))
  await send(page, 'Count the tea.')
  await untilAnswered(page)

  await button(page, 'Download').press('Enter')
  await page.getByRole('menuitem', { name: 'CSV: South (1 row)' }).waitFor()
  await inspect(page, 'download-menu')
  const downloading = page.waitForEvent('download')
  await page.keyboard.press('End')
  await page.keyboard.press('Enter')

  const download = await downloading
  expect(download.suggestedFilename()).toMatch(/^[a-z-]+[\d-]+-2\.csv$/)
  expect(await readFile(await download.path(), 'utf8')).toBe('\uFEFFTea,Chests\r\nSencha,7\r\n')
})
