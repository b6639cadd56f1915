import { expect, it } from 'vitest'
import { givenPerson } from '../support/people.ts'
import { givenStack } from '../support/stack.ts'
import { givenBrowser } from './support/browser.ts'
import { button } from './support/chat.ts'
import { inspect } from './support/inspect.ts'
import { step } from './support/skills.ts'

const stack = await givenStack()
const browser = await givenBrowser()

it('guides a member through a personal skill, and loses nothing to a link or a stale save', async () => {
  const tenant = await stack.givenTenant()
  const member = await givenPerson(stack, tenant)
  const link = await tenant.owner.post(`/api/people/${member.id}/sign-in-link`)
  const page = await browser.signIn(link.body.url)
  await page.getByRole('link', { name: 'Skills' }).click()
  await page.getByLabel('Search skills').fill('executive')
  await page.getByRole('region', { name: 'Writing' }).waitFor({ state: 'detached' })
  await page.getByRole('link', { name: 'Executive summary' }).waitFor()
  expect(page.url()).toBe(`${tenant.chatUrl}/skills?q=executive`)
  await inspect(page, 'library')

  await button(page, 'New skill').click()
  await page.getByRole('menuitem', { name: 'New operation' }).click()
  await page.getByLabel('Title').fill('Rate ticket')
  await button(page, 'Continue').click()
  await page.getByText('Say what the skill does.').waitFor()
  await page.keyboard.insertText('Rates a ticket.')
  await step(page, 'Name').press('ArrowRight')

  const prompt = page.getByLabel('Prompt')
  await prompt.fill('Rate for {{team}}: {{ticket')
  await page.getByRole('option', { name: 'ticket New parameter' }).waitFor()
  await inspect(page, 'template')
  await prompt.press('Enter')
  expect(await prompt.inputValue()).toBe('Rate for {{team}}: {{ticket}}')

  await step(page, 'Output').click()
  await page.getByLabel('A list').check()
  await page.getByLabel('Kind of list').selectOption('List of choices')
  await page.getByLabel('Choices, one to a line').fill('billing\noutage')
  await step(page, 'Test').click()
  await button(page, 'Go to Parameters').click()
  await button(page, 'Make it a parameter: team').click()

  const answers = ['["weather"]', '["outage"]']
  stack.model.script(() => ({ text: answers.shift() }))
  await step(page, 'Test').click()
  await page.getByLabel('Ticket').fill('The site is down')
  await page.getByLabel('Team').fill('Support')
  await button(page, 'Run test').click()
  const part = (name: string) => page.getByRole('region', { name }).innerText()
  expect(await part('Filled prompt')).toContain('Rate for Support: The site is down')
  expect(await part('Checked output')).toContain('outage')
  expect(await part('Result')).toMatch(/Cost\s+\$0\.0*[1-9].*Repairs\s+1/s)
  await inspect(page, 'test')

  await page.getByRole('link', { name: 'Inbox' }).click()
  await button(page.getByRole('dialog'), 'Cancel').click()
  await step(page, 'Save').click()
  await page.getByLabel('Keep the test').check()
  await button(page, 'Save skill').click()
  await page.getByLabel('Use it in my chats').waitFor()
  const path = `/api/skills/${page.url().split('/').at(-1)}`

  await page.getByRole('link', { name: 'Edit' }).click()
  await page.getByLabel('Title').fill('Sort ticket')
  const { skill } = (await member.get(path)).body
  await member.post(`${path}/versions`, { ...skill, description: 'From another tab.' })
  await step(page, 'Save').click()
  await button(page, 'Save skill').click()
  await button(page, 'Load their changes').click()
  await page.getByText('Saving makes version 3').waitFor()
  await button(page, 'Save skill').click()
  await page.getByRole('heading', { name: 'Sort ticket', exact: true }).waitFor()

  expect((await member.get(`${path}/cases`)).body.items).toMatchObject([{ name: 'First test' }])
  expect((await member.get(path)).body).toMatchObject({
    scope: 'user',
    skill: {
      name: 'rate.ticket',
      version: 3,
      description: 'From another tab.',
      output: { schema: { items: { enum: ['billing', 'outage'] } } },
    },
  })
})
