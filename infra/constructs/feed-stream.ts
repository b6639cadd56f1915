import { Duration } from 'aws-cdk-lib'
import type { ITable } from 'aws-cdk-lib/aws-dynamodb'
import {
  FilterCriteria,
  FilterRule,
  type IFunction,
  StartingPosition,
} from 'aws-cdk-lib/aws-lambda'
import { DynamoEventSource } from 'aws-cdk-lib/aws-lambda-event-sources'
import { streamedEntityNames } from '../../functions/events/stream.ts'
import type { BlobBucket } from './blob-bucket.ts'

type Props = { table: ITable; consumer: IFunction; failuresTo: BlobBucket }

/** Feeds a function the table's changes. It is not woken, or billed, for those that it ignores. */
export function feedStream({ table, consumer, failuresTo }: Props) {
  const wanted = { dynamodb: { NewImage: { _et: { S: FilterRule.or(...streamedEntityNames) } } } }
  consumer.addEventSource(
    new DynamoEventSource(table, {
      startingPosition: StartingPosition.TRIM_HORIZON,
      filters: [FilterCriteria.filter(wanted)],
      reportBatchItemFailures: true,
      // Unbounded, one bad record would hold up its shard for a day.
      retryAttempts: 10,
      bisectBatchOnError: true,
      // A bucket gets the whole batch, where a queue would get a pointer that lasts a day.
      // Not CDK's S3OnFailureDestination, which would let the function delete old versions.
      onFailure: { bind: () => ({ destination: failuresTo.bucketArn }) },
    }),
  )
  failuresTo.grantBlobAccess(consumer)
  failuresTo.addLifecycleRule({ prefix: 'aws/lambda/', expiration: Duration.days(30) })
}
