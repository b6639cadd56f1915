import { SESv2Client } from '@aws-sdk/client-sesv2'
import { SSMClient } from '@aws-sdk/client-ssm'
import { RetinueError } from '../../lib/kernel/index.ts'

const refuse = (message: string) => (cause: unknown) => {
  throw new RetinueError('invalid_input', message, { cause })
}

/** Clients for the account and region that the AWS CLI would use. */
export async function connectAccount() {
  const ssm = new SSMClient()
  const region = await ssm.config
    .region()
    .catch(refuse('No AWS region is chosen. Set AWS_REGION, for example to us-east-1.'))
  await ssm.config
    .credentials()
    .catch(refuse('No AWS credentials work. Sign in with the AWS CLI, or set AWS_PROFILE.'))
  return { region, ssm, ses: new SESv2Client() }
}
