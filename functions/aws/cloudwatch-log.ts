import { inspect } from 'node:util'
import type { Log } from '../../lib/kernel/index.ts'

/** Lambda's JSON log format makes each object one record, and adds the request's id. */
export const cloudwatchLog: Log = {
  error(message, cause, facts) {
    console.error({ ...facts, message, cause: inspect(cause) })
  },
}
