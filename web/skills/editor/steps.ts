export const steps = [
  {
    id: 'name',
    label: 'Name',
    title: 'Name the skill',
    lead: 'People and agents choose a skill by what you write here.',
  },
  {
    id: 'template',
    label: 'Template',
    title: 'Write the template',
    lead: 'This is what the model is sent, with each placeholder replaced by its value.',
  },
  {
    id: 'parameters',
    label: 'Parameters',
    title: 'Say what it takes',
    lead: 'They become a form for people and a tool for agents, and are checked before any money is spent.',
  },
  {
    id: 'output',
    label: 'Output',
    title: 'Say what it gives back',
    lead: 'Every answer is checked against this. One that does not fit is repaired or refused.',
  },
  {
    id: 'invocability',
    label: 'Invocability',
    title: 'Say how it is run',
    lead: 'Who may start it, and which model does the work.',
  },
  {
    id: 'test',
    label: 'Test',
    title: 'Try it out',
    lead: 'This runs the skill as it now stands, without saving it. The call is paid for like any other.',
  },
  {
    id: 'save',
    label: 'Save',
    title: 'Review and save',
    lead: 'A saved version never changes. Editing it later makes the next one.',
  },
] as const

export type StepId = (typeof steps)[number]['id']

const stepsByField = new Map<string, StepId>([
  ['name', 'name'],
  ['displayName', 'name'],
  ['description', 'name'],
  ['scope', 'name'],
  ['template', 'template'],
  ['parameters', 'parameters'],
  ['output', 'output'],
  ['invocableBy', 'invocability'],
  ['model', 'invocability'],
  ['longDocuments', 'invocability'],
])

/** The step at which a fault, such as one of `parameters.0.name`, is mended. */
export const stepOfField = (field: string): StepId =>
  stepsByField.get(field.split('.')[0] ?? '') ?? 'save'
