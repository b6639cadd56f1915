import type { Side } from '../../../lib/studio/comparisons/schema.ts'

export const describeSide = ({ version, model }: Side) => `Version ${version} on ${model}`

export const isSameSide = (a: Side, b: Side) => a.version === b.version && a.model === b.model
