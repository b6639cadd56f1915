import { SESv2Client } from '@aws-sdk/client-sesv2'
import { sesMailer } from '../../lib/aws/index.ts'

export const connectMailer = (sender: string) => sesMailer(new SESv2Client(), sender)
