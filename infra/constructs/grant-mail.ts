import { Stack } from 'aws-cdk-lib'
import { PolicyStatement } from 'aws-cdk-lib/aws-iam'
import type { IFunction } from 'aws-cdk-lib/aws-lambda'

/** Lets a function send mail from one address. */
export function grantMail(mailer: IFunction, sender: string) {
  const anyOf = (resource: string) =>
    Stack.of(mailer).formatArn({ service: 'ses', resource, resourceName: '*' })

  mailer.addToRolePolicy(
    new PolicyStatement({
      actions: ['ses:SendEmail'],
      // SES checks whichever identity vouches for the sender (its address or its domain), that
      // identity's configuration set and, in the sandbox, the recipient's identity too.
      resources: [anyOf('identity'), anyOf('configuration-set')],
      conditions: { StringEquals: { 'ses:FromAddress': sender } },
    }),
  )
}
