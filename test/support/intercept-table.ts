import { onTestFinished } from 'vitest'

type Request = { command: string; input: object }

/** Stands between the product and the real table until the test ends, to count or to break. */
export function interceptTable(
  { table, singleAttemptTable },
  intercept: (request: Request, send: () => Promise<unknown>) => Promise<unknown>,
) {
  const clients = [table, singleAttemptTable].map((each) => each.getDocumentClient())
  for (const client of clients) {
    const send = Object.getPrototypeOf(client).send.bind(client)
    client.send = (command, options) => {
      const request = { command: command.constructor.name, input: command.input }
      return intercept(request, () => send(command, options))
    }
  }
  const restore = () => {
    for (const client of clients) delete client.send
  }
  onTestFinished(restore)
  return restore
}
