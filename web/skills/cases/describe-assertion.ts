import type { Assertion } from '../../../lib/skills/cases/schema.ts'
import { humanise } from '../../chat/skills/skill-input.ts'
import { countOf } from '../../ui/index.ts'

function describeCheck(assertion: Assertion): string {
  switch (assertion.type) {
    case 'contains':
      return `contains “${assertion.text}”`
    case 'omits':
      return `does not contain “${assertion.text}”`
    case 'equals':
      return `is “${assertion.text}”`
    case 'min_words':
      return `has at least ${countOf(assertion.count, 'word')}`
    case 'max_words':
      return `has at most ${countOf(assertion.count, 'word')}`
    case 'min_items':
      return `has at least ${countOf(assertion.count, 'item')}`
    case 'max_items':
      return `has at most ${countOf(assertion.count, 'item')}`
  }
}

export const describeAssertion = (assertion: Assertion) =>
  `${assertion.field ? humanise(assertion.field) : 'The output'} ${describeCheck(assertion)}`
