import * as z from 'zod'
import { announce } from '../../../aws/index.ts'
import { type Actor, requireRight } from '../../../kernel/index.ts'
import type { ToolDeps } from '../../deps.ts'
import { defineSetting } from '../settings-store.ts'
import type { MailSettings, SetMailSettingsInput } from './schema.ts'

export const mailSetting = defineSetting('MAIL', z.object({ domains: z.array(z.string()) }), {
  domains: [],
})

export async function getMailSettings(deps: ToolDeps, actor: Actor): Promise<MailSettings> {
  requireRight(actor, 'manage')
  const { value, revision } = await mailSetting.read(deps.table, actor.tenantId)
  return { ...value, revision }
}

export async function setMailSettings(
  deps: ToolDeps,
  actor: Actor,
  input: SetMailSettingsInput,
): Promise<MailSettings> {
  requireRight(actor, 'manage')
  const { tenantId } = actor
  const domains = [...new Set(input.domains)].sort()
  const { revision } = await mailSetting.revise(deps.table, tenantId, input.revision, async () => ({
    value: { domains },
    events: [
      announce(deps, tenantId, actor, {
        type: 'mail_domains.changed',
        subject: { kind: 'tool', id: 'send_mail', name: 'Send mail' },
        details: { domains },
      }),
    ],
  }))
  return { domains, revision }
}
