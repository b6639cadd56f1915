import { type DynamoDBClient, GetItemCommand, PutItemCommand } from '@aws-sdk/client-dynamodb'
import { checkpointTableName as TableName } from '../database/create-tables.ts'

export async function readCheckpoint(client: DynamoDBClient, shardId: string) {
  const Key = { shardId: { S: shardId } }
  const { Item } = await client.send(new GetItemCommand({ TableName, Key, ConsistentRead: true }))
  return Item?.sequenceNumber?.S
}

/** Notes that the shard has been handled up to this record. dynoxide then drops the earlier ones. */
export async function writeCheckpoint(
  client: DynamoDBClient,
  shardId: string,
  sequenceNumber: string,
): Promise<void> {
  const Item = { shardId: { S: shardId }, sequenceNumber: { S: sequenceNumber } }
  await client.send(new PutItemCommand({ TableName, Item }))
}
