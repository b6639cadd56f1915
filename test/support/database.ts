import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DynamoDBClient } from '@aws-sdk/client-dynamodb'
import { afterAll } from 'vitest'
import { createTable } from '../../infra/local/create-table.ts'
import { startDynoxide } from '../../infra/local/dynoxide.ts'
import { connectTables } from '../../lib/aws/index.ts'

/** A real, empty table for one test file. Call it at the top level. */
export async function givenDatabase() {
  const folder = await mkdtemp(join(tmpdir(), 'retinue-test-'))
  const { endpoint, stop } = await startDynoxide(join(folder, 'table.db'))
  afterAll(async () => {
    await stop()
    await rm(folder, { recursive: true, force: true })
  })

  const tableName = 'retinue'
  await createTable(new DynamoDBClient({ endpoint }), tableName)
  return { endpoint, tableName, folder, tables: connectTables(tableName, { endpoint }) }
}
