import type { Ask } from '../live/conversation.ts'
import type { SkillRequest } from '../skills/skill-request.ts'

export type TurnActions = {
  /** A turn can be replaced only while nothing is answering. */
  canResend: boolean
  send(ask: Ask, replaceTurn?: number): Promise<void>
  stop(runId: string): void
  editSkill(request: SkillRequest): void
}
