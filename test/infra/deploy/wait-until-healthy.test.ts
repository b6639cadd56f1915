import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, it, onTestFinished } from 'vitest'
import { waitUntilHealthy } from '../../../infra/deploy/wait-until-healthy.ts'

async function serverAnswering(statuses) {
  const server = createServer((request, response) => {
    const status = statuses.shift()
    if (status) response.writeHead(status).end()
    else request.socket.destroy()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}`
}

it('waits through dropped connections and refusals', async () => {
  const statuses = [undefined, 403, 200]

  await waitUntilHealthy(await serverAnswering(statuses))

  expect(statuses).toEqual([])
})

it('gives up with the last answer, and where to look', async () => {
  const url = await serverAnswering([500])

  await expect(waitUntilHealthy(url, 0)).rejects.toThrow(/status 500.*CloudWatch/)
})
