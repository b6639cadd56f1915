import { InvokeCommand, type LambdaClient } from '@aws-sdk/client-lambda'
import type { Extractions } from '../../lib/knowledge/index.ts'

/** Queues each job for the function that extracts, and does not wait for it. */
export function lambdaExtractions(client: LambdaClient, FunctionName?: string): Extractions {
  return {
    async start(job) {
      const Payload = JSON.stringify(job)
      await client.send(new InvokeCommand({ FunctionName, InvocationType: 'Event', Payload }))
    },
  }
}
