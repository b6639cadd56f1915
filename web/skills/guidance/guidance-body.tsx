import './guidance.css'
import { tokensOf } from '../../../lib/skills/guidance/schema.ts'
import type { Guidance } from '../../../lib/skills/schema.ts'
import { Markdown } from '../../markdown/markdown.tsx'
import { Section } from '../../ui/index.ts'

export function GuidanceBody({ skill }: { skill: Guidance }) {
  const tokens = tokensOf(skill).toLocaleString('en')
  return (
    <Section
      title="Instructions"
      description={`They stand in an agent’s system prompt at priority ${skill.priority}, and add about ${tokens} tokens to each of its calls.`}
    >
      <div className="card guidance-text">
        <Markdown text={skill.instructions} />
      </div>
    </Section>
  )
}
