import type { AuditEntry } from '../../lib/tenants/schema.ts'

/** Where "<Participle> the <kind> <name>" would not read well. */
const sentences: Record<string, (name: string) => string> = {
  'tenant.created': (name) => `Created ${name}`,
  'person.invited': (name) => `Invited ${name}`,
  'person.changed': (name) => `Changed ${name}`,
  'person.removed': (name) => `Removed ${name}`,
  'person.left': () => 'Left',
  'link.copied': (name) => `Copied a sign-in link for ${name}`,
  'session.started': () => 'Signed in',
  'agent.withdrawn': (name) => `Withdrew the agent ${name}`,
  'skill.saved': (name) => `Saved a skill on ${name}`,
  'skill.removed': (name) => `Removed a skill from ${name}`,
  'depth_limit.changed': () => 'Changed the depth limit of delegation',
  'share.granted': (id) => `Shared the run ${id}`,
  'share.revoked': (id) => `Stopped sharing the run ${id}`,
  'budget.changed': () => 'Changed the monthly budget',
}

const labels: Record<string, string> = {
  limitUsd: 'Limit in USD',
  copiedById: 'Link copied by',
  personIds: 'People',
}

/** `previousOwnerId` reads as "Previous owner", `teamIds` as "Teams". */
function inWords(identifier: string) {
  const words = identifier
    .replace(/Id(s?)$/, '$1')
    .replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
  return words.charAt(0).toUpperCase() + words.slice(1)
}

export function describeChange({ type, subject }: AuditEntry): string {
  const name = subject.name ?? subject.id
  const [kind, participle = 'changed'] = type.split('.')
  return sentences[type]?.(name) ?? `${inWords(participle)} the ${kind} ${name}`
}

export function describeDetails({ details, names }: AuditEntry): string[] {
  const namesById = new Map(Object.entries(names))
  // DynamoDB keeps a map's entries in no order.
  const fields = Object.entries(details).sort(([one], [other]) => one.localeCompare(other))
  return fields.map(([field, value]) => {
    const label = labels[field] ?? inWords(field)
    if (value === true) return label

    const texts = [value ?? []].flat().map((one) => namesById.get(String(one)) ?? String(one))
    return `${label}: ${texts.join(', ') || 'none'}`
  })
}
