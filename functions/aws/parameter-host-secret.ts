import type { HostSecret } from '../../lib/aws/index.ts'

async function readParameter(Name: string | undefined): Promise<string> {
  const { GetParameterCommand, SSMClient } = await import('@aws-sdk/client-ssm')
  const command = new GetParameterCommand({ Name, WithDecryption: true })
  const { Parameter } = await new SSMClient().send(command)
  if (!Parameter?.Value) throw new Error(`The parameter ${Name} is empty. Deploy again.`)
  return Parameter.Value
}

/** Read at its first use, so that no cold start pays for it. A failed read is not remembered. */
export function parameterHostSecret(name: string | undefined): HostSecret {
  let secret: string | undefined
  return {
    async read() {
      secret ??= await readParameter(name)
      return secret
    },
  }
}
