import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { outboxMailer } from '../../../infra/local/outbox-mailer.ts'
import { systemClock } from '../../../lib/kernel/index.ts'
import { givenFolder } from '../../support/folder.ts'

const folder = await givenFolder()

it('keeps a mail in a file, and shows it without the control characters in it', async () => {
  const printed = []
  const mailer = outboxMailer(folder, systemClock, (text) => printed.push(text))

  await mailer.send({ to: 'member@example.com', subject: 'Join\x1b[2J', text: 'Café\nLine two' })

  const [name] = await readdir(folder)
  expect(await readFile(join(folder, name), 'utf8')).toBe(
    'To: member@example.com\nSubject: Join [2J\n\nCafé\nLine two\n',
  )
  expect(printed).toEqual([expect.stringContaining('│ Subject: Join [2J\n│ \n│ Café\n')])
})
