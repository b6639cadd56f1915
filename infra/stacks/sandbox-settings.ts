import * as z from 'zod'
import { Programs } from '../../functions/sandbox/programs.ts'

const LayerArn = z
  .string()
  .regex(
    /^arn:[\w-]+:lambda:[\w-]+:\d{12}:layer:[\w-]+:\d+$/,
    'List the ARNs of layer versions, with commas between.',
  )

/** Which programs the sandbox's function may run, and the layers that hold them. */
export const ProgramSettings = z.object({
  RETINUE_PROGRAMS: Programs.transform((programs) =>
    [...programs].map(([name, path]) => `${name}=${path}`).join(','),
  ),
  RETINUE_PROGRAM_LAYERS: z
    .string()
    .default('')
    .transform((text) => text.split(/[\s,]+/).filter(Boolean))
    .pipe(z.array(LayerArn).max(5, 'Lambda takes five layers at most.')),
})
