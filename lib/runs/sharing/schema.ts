import * as z from 'zod'
import { limits } from '../../kernel/limits.ts'
import { Id } from '../../kernel/schema.ts'

export const ShareInput = z.object({
  personIds: z
    .array(Id)
    .max(limits.colleaguesPerRun, `Share a run with ${limits.colleaguesPerRun} people at most.`)
    .describe('Everyone who may read the run from now on. Those left out lose it.'),
})
export type ShareInput = z.infer<typeof ShareInput>

export const Readers = z.object({
  readers: z.array(z.object({ id: z.string(), name: z.string() })),
})
export type Readers = z.infer<typeof Readers>
