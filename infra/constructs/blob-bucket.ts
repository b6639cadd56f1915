import { Duration, RemovalPolicy } from 'aws-cdk-lib'
import { type IGrantable, PolicyStatement } from 'aws-cdk-lib/aws-iam'
import { BlockPublicAccess, Bucket, BucketEncryption } from 'aws-cdk-lib/aws-s3'
import type { Construct } from 'constructs'

// As far back as the table can be restored, so that restored items find their blobs.
const recoveryWindow = Duration.days(35)

/** Values too large for an item. It outlives the stack. */
export class BlobBucket extends Bucket {
  constructor(scope: Construct, id: string) {
    super(scope, id, {
      blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
      encryption: BucketEncryption.S3_MANAGED,
      enforceSSL: true,
      versioned: true,
      lifecycleRules: [
        { noncurrentVersionExpiration: recoveryWindow, expiredObjectDeleteMarker: true },
      ],
      removalPolicy: RemovalPolicy.RETAIN,
    })
  }

  /** Old versions are out of reach, so no function can destroy a blob for good. */
  grantBlobAccess({ grantPrincipal }: IGrantable) {
    grantPrincipal.addToPrincipalPolicy(
      new PolicyStatement({
        // Without ListBucket, a missing object is reported as denied rather than as missing.
        actions: ['s3:GetObject', 's3:PutObject', 's3:DeleteObject', 's3:ListBucket'],
        resources: [this.bucketArn, this.arnForObjects('*')],
      }),
    )
  }
}
