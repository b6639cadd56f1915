import { posix } from 'node:path'
import { paginateGetParametersByPath, SSMClient } from '@aws-sdk/client-ssm'

/** The keys under a parameter path, by the variable names that the offering gives them. */
export async function readModelKeys(Path: string): Promise<Record<string, string | undefined>> {
  const client = new SSMClient()
  const keys = new Map<string, string | undefined>()
  for await (const page of paginateGetParametersByPath(
    { client },
    { Path, WithDecryption: true },
  )) {
    for (const { Name = '', Value } of page.Parameters ?? []) keys.set(posix.basename(Name), Value)
  }
  return Object.fromEntries(keys)
}
