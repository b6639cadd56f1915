// Hosts one bundled handler as Lambda does, in the process that `startFunction` forks.
import { createServer } from 'node:http'
import { resolve } from 'node:path'
import { json } from 'node:stream/consumers'
import { pathToFileURL } from 'node:url'
import './awslambda.js'

const [handlerName, timeoutSeconds] = process.argv.slice(2)
const [file, exportName] = handlerName.split('.')
const handler = (await import(pathToFileURL(resolve(`${file}.mjs`))))[exportName]

async function invoke(request, response) {
  const event = await json(request)
  const deadlineMs = Date.now() + timeoutSeconds * 1000
  const context = { getRemainingTimeInMillis: () => deadlineMs - Date.now() }
  if (handler.isStreaming) await handler(event, response, context)
  else response.end(JSON.stringify((await handler(event, context)) ?? null))
}

// A handler that throws ends the process, and with it the test that invoked it.
const server = createServer((request, response) =>
  invoke(request, response).then(() => process.send('returned')),
)
server.listen(0, '127.0.0.1', () => process.send(server.address().port))
process.on('disconnect', () => process.exit())
