import { DescribeTableCommand, type DynamoDBClient } from '@aws-sdk/client-dynamodb'
import {
  DescribeStreamCommand,
  type DynamoDBStreamsClient,
  GetShardIteratorCommand,
} from '@aws-sdk/client-dynamodb-streams'
import { tableName } from '../database/create-tables.ts'
import { readCheckpoint } from './checkpoints.ts'

export type Shard = {
  id: string
  /** Absent once a closed shard has been read to its end. */
  iterator: string | undefined
  /** The last record handled, while it is newer than the checkpoint. */
  unsaved?: string
}

/** The stream's shards, parents first, each to be read from just after its checkpoint. */
export async function openShards(database: DynamoDBClient, streams: DynamoDBStreamsClient) {
  const { Table } = await database.send(new DescribeTableCommand({ TableName: tableName }))
  const StreamArn = Table?.LatestStreamArn
  const { StreamDescription } = await streams.send(new DescribeStreamCommand({ StreamArn }))

  const shards: Shard[] = []
  for (const { ShardId = '' } of StreamDescription?.Shards ?? []) {
    const SequenceNumber = await readCheckpoint(database, ShardId)
    const ShardIteratorType = SequenceNumber ? 'AFTER_SEQUENCE_NUMBER' : 'TRIM_HORIZON'
    const { ShardIterator } = await streams.send(
      new GetShardIteratorCommand({ StreamArn, ShardId, ShardIteratorType, SequenceNumber }),
    )
    shards.push({ id: ShardId, iterator: ShardIterator })
  }
  return shards
}
