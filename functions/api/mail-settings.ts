import {
  getMailSettings,
  MailSettings,
  SetMailSettingsInput,
  setMailSettings,
} from '../../lib/tools/index.ts'
import { route } from '../http/route.ts'

export const mailSettingRoutes = {
  getMailSettings: route({
    method: 'GET',
    path: '/api/mail-settings',
    summary: 'Read which outside domains agents may send mail to',
    access: 'manage',
    reply: MailSettings,
    handle: ({ deps, actor }) => getMailSettings(deps, actor),
  }),

  setMailSettings: route({
    method: 'PUT',
    path: '/api/mail-settings',
    summary: 'Set the outside domains that agents may send mail to',
    access: 'manage',
    body: SetMailSettingsInput,
    example: { domains: ['example.com'] },
    reply: MailSettings,
    handle: ({ deps, actor, body }) => setMailSettings(deps, actor, body),
  }),
}
