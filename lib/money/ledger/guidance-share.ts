import * as z from 'zod'
import { Amount } from '../amount.ts'
import { SkillOwner } from '../owners.ts'

/** A guidance skill's name is made for it, so finance is shown the one that people gave it. */
export const TitledSkill = SkillOwner.extend({ title: z.string().optional() })
export type TitledSkill = z.infer<typeof TitledSkill>

/** What one guidance skill took of a call's prompt. It is part of the row's amount, and owns none. */
export const GuidanceShare = z.object({ skill: TitledSkill, tokens: z.int(), amount: Amount })
export type GuidanceShare = z.infer<typeof GuidanceShare>

/** What a share comes to once its call, booked at `booked`, stands at `amount`. */
export const shareAt = (share: GuidanceShare, booked: bigint, amount: bigint) =>
  booked === 0n ? 0n : (share.amount * amount) / booked
