import { expect, it } from 'vitest'
import { extract } from '../../../lib/knowledge/extraction/extract.ts'
import { givenDocument } from '../../support/documents.ts'
import { givenAgent, givenGate, givenThread, ok, readUntil } from '../../support/journeys.ts'
import { givenStack } from '../../support/stack.ts'

const stack = await givenStack()
const { model } = stack

it('gives a reply as Markdown and DOCX under a safe name, and says why not as CSV', async () => {
  const tenant = await stack.givenTenant()
  const { owner } = tenant
  const thread = await givenThread(owner, await givenAgent(owner, '../Café "7".exe'))
  const text = '# Plan\n\nGo on, then stop.'
  model.script(() => ({ text }))
  const [{ runId }] = await thread.say('Plan?')
  const path = `/api/runs/${runId}/download`

  const markdown = await owner.download(path)
  expect(markdown.body.toString()).toBe(text)
  expect(markdown.headers.get('Content-Disposition')).toMatch(/''caf%C3%A9-7-exe-[\d-]+\.md$/)
  const docx = await owner.download(`${path}?format=docx`)
  expect(await extract({ name: 'plan', bytes: docx.body })).toMatchObject({ format: 'docx', text })

  expect((await ok(owner.get(`${path}s`))).formats).not.toContain('csv')
  expect(await owner.get(`${path}?format=csv`)).toMatchObject({
    status: 400,
    body: { detail: expect.stringContaining('no table or list') },
  })
  expect((await (await tenant.as('admin')).get(path)).status).toBe(404)
})

it('has nothing until a reply ends, and then what was seen of one that was stopped', async () => {
  const { owner } = await stack.givenTenant()
  const thread = await givenThread(owner)
  const gate = givenGate()
  model.script(() => ({ chunks: gate.between('So far.', 'Never.') }))
  const stream = owner.stream(thread.path, { text: 'Go' })
  const [{ runId }] = await readUntil(stream, 'TEXT_MESSAGE_CONTENT')
  const path = `/api/runs/${runId}/download`

  expect((await owner.get(path)).body.code).toBe('wrong_status')
  await ok(owner.post(`/api/runs/${runId}/cancel`))
  await readUntil(stream, 'RUN_ERROR')
  expect((await owner.download(path)).body.toString()).toBe('So far.')
})

async function invokeDataSkill(client, name: string, input: object) {
  const { items } = await ok(client.get('/api/agents'))
  const agent = items.find(({ slug }) => slug === 'data_agent')
  return ok(client.post(`/api/agents/${agent.id}/skills/data.${name}/invoke`, { input }))
}

it('disarms the formulas in CSV that a model made of prose', async () => {
  const { owner } = await stack.givenTenant()
  model.script(() => ({ text: "```csv\nWho;Sum\n=cmd;-3\n'@bo;4\n```" }))

  const { output } = await invokeDataSkill(owner, 'to_csv', { data: 'Two people owe money.' })

  expect(output).toBe("Who;Sum\r\n'=cmd;-3\r\n'@bo;4")
})

it('ranks an uploaded table at no cost, and gives the rows as CSV that Excel can open', async () => {
  const { owner } = await stack.givenTenant()
  const csv = '\uFEFFSales\r\nWho;Sum\r\n=Zoë;1.200,50\r\nBo;950\r\nCy;-3\r\n'
  const { id } = await givenDocument(owner, 'SALES.CSV', Buffer.from(csv, 'utf16le'))
  const input = { data: { documentId: id }, field: 'sum', n: 2 }

  const run = await invokeDataSkill(owner, 'top_n', input)
  const { body } = await owner.download(`/api/runs/${run.runId}/download?format=csv`)

  expect(Number(run.costUsd)).toBe(0)
  expect(body.toString()).toBe(`\uFEFFWho,Sum\r\n'=Zoë,"1.200,50"\r\nBo,950\r\n`)
})
