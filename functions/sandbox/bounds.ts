import { limits } from '../../lib/kernel/index.ts'

export const defaultBounds = {
  timeMs: limits.sandboxSeconds * 1000,
  memoryBytes: limits.sandboxMemoryBytes,
  outputBytes: limits.sandboxOutputBytes,
  fileBytes: limits.sandboxFileBytes,
  files: limits.sandboxFiles,
  requests: limits.sandboxRequests,
  requestBytes: limits.toolResponseBytes,
}
export type Bounds = typeof defaultBounds
