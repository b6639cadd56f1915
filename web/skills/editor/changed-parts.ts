import type { OperationInput } from '../../../lib/skills/schema.ts'

const parts: Record<Exclude<keyof OperationInput, 'name'>, string> = {
  displayName: 'title',
  description: 'description',
  template: 'prompt',
  parameters: 'parameters',
  output: 'output',
  invocableBy: 'who may run it',
  model: 'model',
  longDocuments: 'long documents',
}

export function changedParts(before: OperationInput, after: OperationInput): string[] {
  const fields = Object.keys(parts) as (keyof typeof parts)[]
  return fields
    .filter((field) => JSON.stringify(before[field]) !== JSON.stringify(after[field]))
    .map((field) => parts[field])
}
