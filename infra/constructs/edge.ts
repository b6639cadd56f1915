import { Duration } from 'aws-cdk-lib'
import {
  AllowedMethods,
  CachePolicy,
  Distribution,
  HttpVersion,
  OriginRequestPolicy,
  ViewerProtocolPolicy,
} from 'aws-cdk-lib/aws-cloudfront'
import { HttpOrigin } from 'aws-cdk-lib/aws-cloudfront-origins'
import { Construct } from 'constructs'

// The most that an account may ask for without a raised quota. Event streams never come near it,
// as they send a comment while idle; a skill call sends nothing until it ends.
const longestSilence = Duration.seconds(120)

const errorsCachedByDefault = [404, 414, 500, 501, 502, 503, 504]

/** CloudFront, so that the app has the root of a domain: the gateway's URLs begin with a stage. */
export class Edge extends Construct {
  readonly publicUrl: string

  constructor(
    scope: Construct,
    id: string,
    props: { origin: { domainName: string; path: string } },
  ) {
    super(scope, id)

    const origin = new HttpOrigin(props.origin.domainName, {
      originPath: props.origin.path,
      readTimeout: longestSilence,
    })
    const viewerProtocolPolicy = ViewerProtocolPolicy.REDIRECT_TO_HTTPS

    const distribution = new Distribution(this, 'Distribution', {
      comment: 'Retinue',
      httpVersion: HttpVersion.HTTP2_AND_3,
      defaultBehavior: {
        origin,
        viewerProtocolPolicy,
        allowedMethods: AllowedMethods.ALLOW_ALL,
        cachePolicy: CachePolicy.CACHING_DISABLED,
        // The gateway finds the API by its own host name.
        originRequestPolicy: OriginRequestPolicy.ALL_VIEWER_EXCEPT_HOST_HEADER,
        compress: false,
      },
      additionalBehaviors: {
        '/assets/*': { origin, viewerProtocolPolicy, cachePolicy: CachePolicy.CACHING_OPTIMIZED },
      },
      errorResponses: errorsCachedByDefault.map((httpStatus) => ({
        httpStatus,
        ttl: Duration.seconds(0),
      })),
    })
    this.publicUrl = `https://${distribution.distributionDomainName}`
  }
}
