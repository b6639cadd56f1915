import * as z from 'zod'
import { exactly } from '../../kernel/schema.ts'

/** Something that a caller of one version of an operation cannot rely on in another. */
export const BreakingChange = z.object({
  kind: z.enum([
    ...(['parameter_removed', 'parameter_required', 'parameter_retyped', 'value_dropped'] as const),
    ...(['not_for_agents', 'not_for_people'] as const),
    ...(['output_retyped', 'field_removed', 'field_optional', 'field_retyped'] as const),
  ]),
  subject: z
    .string()
    .describe("The parameter's name, or the field's path, in which `*` is any item of a list."),
  message: z.string(),
})
export type BreakingChange = z.infer<typeof BreakingChange>

/** A deployed agent or flow whose calls of a skill would fail with another version of it. */
export const BrokenCaller = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.enum(['agent', 'flow']),
  through: z.object({ id: z.string(), name: z.string() }).describe('The agent that it calls.'),
  reasons: z.array(z.string()),
})
export type BrokenCaller = z.infer<typeof BrokenCaller>

const Version = z.int().positive()

export const SwitchVersionInput = exactly({
  version: Version,
  revision: z.int().nonnegative().optional(),
  confirm: z.boolean().default(false).describe('Go ahead although it breaks coordinators.'),
})
export type SwitchVersionInput = z.infer<typeof SwitchVersionInput>

export const StayPinnedInput = exactly({
  version: Version.describe('The newest version that is not to be suggested again.'),
})
export type StayPinnedInput = z.infer<typeof StayPinnedInput>
