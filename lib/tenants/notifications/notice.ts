import type { Role } from '../../kernel/index.ts'
import type { Notification } from './schema.ts'

/** What to tell whom about an event. The title is mailed, so it holds nothing of anyone's work. */
export type Notice = Pick<Notification, 'kind' | 'title' | 'path'> & {
  to: { principalIds: string[] } | { role: Role }
  runId?: string
  /** Shown only in the app. */
  detail?: string
  /** After this notice, others of the same topic are dropped for some hours. */
  topic?: string
}
