import { DynamoDBClient, type DynamoDBClientConfig } from '@aws-sdk/client-dynamodb'
import { DynamoDBDocumentClient } from '@aws-sdk/lib-dynamodb'
import { Table } from 'dynamodb-toolbox'
import { shareConnections } from './share-connections.ts'
import { tableLayout } from './table-layout.ts'

function connectTable(name: string, config: DynamoDBClientConfig) {
  const documentClient = DynamoDBDocumentClient.from(shareConnections(new DynamoDBClient(config)), {
    marshallOptions: { removeUndefinedValues: true },
  })
  return new Table({ name, documentClient, ...tableLayout })
}

export type MainTable = ReturnType<typeof connectTable>

export type Tables = {
  table: MainTable
  /** The same table with the SDK's retries off, for writes that must be sent at most once. */
  singleAttemptTable: MainTable
}

export function connectTables(name: string, config: DynamoDBClientConfig = {}): Tables {
  return {
    table: connectTable(name, config),
    singleAttemptTable: connectTable(name, { ...config, maxAttempts: 1 }),
  }
}
