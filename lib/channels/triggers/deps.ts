import type { HostSecret } from '../../aws/index.ts'
import type { RunDeps } from '../../runs/index.ts'

export type TriggerDeps = RunDeps & { hostSecret: HostSecret; publicUrl: string }
