import { InvokeCommand, LambdaClient, TooManyRequestsException } from '@aws-sdk/client-lambda'
import { RetinueError } from '../../lib/kernel/index.ts'

// A job may act on the world, so one whose reply is lost is not sent again.
const client = new LambdaClient({ maxAttempts: 1 })

export async function invokeOnce(
  { FunctionName, TenantId }: { FunctionName: string | undefined; TenantId: string },
  event: object,
  abortSignal: AbortSignal,
): Promise<unknown> {
  const command = new InvokeCommand({ FunctionName, TenantId, Payload: JSON.stringify(event) })
  const { Payload, FunctionError } = await client.send(command, { abortSignal }).catch((cause) => {
    if (!(cause instanceof TooManyRequestsException)) throw cause
    throw new RetinueError('busy', 'The sandbox is busy, and ran nothing. Try again.', { cause })
  })
  if (FunctionError || !Payload) throw new Error(`${FunctionName} failed. Its log says why.`)
  return JSON.parse(Payload.transformToString())
}
