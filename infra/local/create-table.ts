import {
  CreateTableCommand,
  type DynamoDBClient,
  ResourceInUseException,
} from '@aws-sdk/client-dynamodb'
import { dueProjection, tableLayout } from '../../lib/aws/index.ts'

type Key = { name: string; type: 'string' | 'number' }

const keySchema = (keys: { partitionKey: Key; sortKey: Key }) => [
  { AttributeName: keys.partitionKey.name, KeyType: 'HASH' as const },
  { AttributeName: keys.sortKey.name, KeyType: 'RANGE' as const },
]

/** Creates the table, unless it is there. */
export async function createTable(client: DynamoDBClient, TableName: string): Promise<void> {
  const { list, due } = tableLayout.indexes
  const keys = [tableLayout, list, due].flatMap((of): Key[] => [of.partitionKey, of.sortKey])
  const command = new CreateTableCommand({
    TableName,
    BillingMode: 'PAY_PER_REQUEST',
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
    StreamSpecification: { StreamEnabled: true, StreamViewType: 'NEW_IMAGE' },
  })
  try {
    await client.send(command)
  } catch (error) {
    if (!(error instanceof ResourceInUseException)) throw error
  }
}
