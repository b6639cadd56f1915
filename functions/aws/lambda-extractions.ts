import { InvokeCommand, LambdaClient } from '@aws-sdk/client-lambda'
import type { Extractions } from '../../lib/knowledge/index.ts'

/** Queues each job for the function that extracts, and does not wait for it. */
export function lambdaExtractions(FunctionName: string | undefined): Extractions {
  const client = new LambdaClient()
  return {
    async start(job) {
      const Payload = JSON.stringify(job)
      await client.send(new InvokeCommand({ FunctionName, InvocationType: 'Event', Payload }))
    },
  }
}
