import { BookOpenText, Package, Sparkles } from 'lucide-react'

export const kinds = {
  operation: {
    label: 'Operation',
    plural: 'Operations',
    icon: Sparkles,
    tone: 'accent',
    explanation: 'An operation is a prompt with typed parameters and a checked output.',
  },
  guidance: {
    label: 'Guidance',
    plural: 'Guidance',
    icon: BookOpenText,
    tone: 'good',
    explanation: 'Guidance tells an agent how to behave, in every conversation.',
  },
  package: {
    label: 'Package',
    plural: 'Packages',
    icon: Package,
    tone: 'warning',
    explanation:
      'A package is a folder of instructions and files that an agent opens when it needs them.',
  },
}

export const scopeLabels = { platform: 'Shipped', tenant: 'Organisation', user: 'Personal' }

export const callerLabels = {
  both: 'People and agents',
  user: 'Only people',
  agent: 'Only agents',
}

export const longDocumentLabels = { refuse: 'Refuse it', parts: 'Work through it in parts' }
