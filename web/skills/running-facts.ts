import type { OperationInput } from '../../lib/skills/schema.ts'
import { callerLabels, longDocumentLabels } from './wording.ts'

/** Who runs an operation, and on what, for a `FactList`. */
export function runningFacts({ invocableBy, model, parameters, longDocuments }: OperationInput) {
  const takesDocuments = parameters.some(({ type }) => type === 'document')
  return {
    'Who may run it': callerLabels[invocableBy],
    Model: model ?? 'The model of its agent',
    'Too long a document': takesDocuments && longDocumentLabels[longDocuments ?? 'refuse'],
  }
}
