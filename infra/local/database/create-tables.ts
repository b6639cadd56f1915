import {
  CreateTableCommand,
  type CreateTableInput,
  type DynamoDBClient,
  ResourceInUseException,
  waitUntilTableExists,
} from '@aws-sdk/client-dynamodb'
import { dueProjection, tableLayout } from '../../../lib/aws/index.ts'

export const tableName = 'retinue'

/** How far the stream has been handled. Kept apart, or each checkpoint would call for another. */
export const checkpointTableName = 'retinue-checkpoints'

type Key = { name: string; type: 'string' | 'number' }

const keySchema = (keys: { partitionKey: Key; sortKey: Key }) => [
  { AttributeName: keys.partitionKey.name, KeyType: 'HASH' as const },
  { AttributeName: keys.sortKey.name, KeyType: 'RANGE' as const },
]

const { list, due } = tableLayout.indexes
const keys = [tableLayout, list, due].flatMap((of): Key[] => [of.partitionKey, of.sortKey])

const mainTable: CreateTableInput = {
  TableName: tableName,
  AttributeDefinitions: keys.map(({ name, type }) => ({
    AttributeName: name,
    AttributeType: type === 'string' ? 'S' : 'N',
  })),
  KeySchema: keySchema(tableLayout),
  GlobalSecondaryIndexes: [
    { IndexName: 'list', KeySchema: keySchema(list), Projection: { ProjectionType: 'ALL' } },
    {
      IndexName: 'due',
      KeySchema: keySchema(due),
      Projection: { ProjectionType: 'INCLUDE', NonKeyAttributes: dueProjection },
    },
  ],
}

const checkpointTable: CreateTableInput = {
  TableName: checkpointTableName,
  AttributeDefinitions: [{ AttributeName: 'shardId', AttributeType: 'S' }],
  KeySchema: [{ AttributeName: 'shardId', KeyType: 'HASH' }],
}

/** Creates the tables that are not there yet. */
export async function createTables(client: DynamoDBClient): Promise<void> {
  for (const table of [mainTable, checkpointTable]) {
    const command = new CreateTableCommand({
      ...table,
      BillingMode: 'PAY_PER_REQUEST',
      StreamSpecification: { StreamEnabled: true, StreamViewType: 'NEW_IMAGE' },
    })
    await client.send(command).catch((error) => {
      if (!(error instanceof ResourceInUseException)) throw error
    })
    const patience = { client, minDelay: 0.05, maxDelay: 1, maxWaitTime: 30 }
    await waitUntilTableExists(patience, { TableName: table.TableName })
  }
}
