export { cancelRun } from './cancel-run.ts'
export { eraseThread } from './erase-thread.ts'
export { type EventFeed, followRun } from './follow-run.ts'
export { getRun } from './get-run.ts'
export { invokeSkill } from './invoke-skill.ts'
export { advance } from './loop/advance.ts'
export { restartOverdueRuns, restartUnfinishedRuns } from './restart-runs.ts'
export {
  InvokeSkillInput,
  RunView,
  SendMessageInput,
  SkillResult,
  StartRunInput,
} from './schema.ts'
export { sendMessage } from './send-message.ts'
export { park } from './signals.ts'
export { startRun } from './start-run.ts'
export { startThread } from './start-thread.ts'
export { writeTitle } from './write-title.ts'
