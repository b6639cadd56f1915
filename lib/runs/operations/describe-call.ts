import { clip } from '../../kernel/index.ts'
import { type Operation, readArguments, type SkillInput } from '../../skills/index.ts'
import type { Attachment } from '../../threads/index.ts'
import { showBrief } from '../brief.ts'
import { mentionOf } from '../documents/frames.ts'

const mostValueBytes = 2000

/** A skill's call in brief, for where its prompt would be too long or there is none. */
export function describeCall(skill: Operation, input: SkillInput, attachments: Attachment[] = []) {
  const values = [...readArguments(skill, input)].map(([name, value]) => {
    if (typeof value !== 'object') return [name, clip(String(value), mostValueBytes)]
    const attachment = attachments.find(({ id }) => id === value.documentId)
    return [name, attachment ? mentionOf(attachment) : value]
  })
  return showBrief({ text: `Run the skill ${skill.name}.`, input: Object.fromEntries(values) })
}
