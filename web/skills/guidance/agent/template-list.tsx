import { Check, ChevronRight, Plus } from 'lucide-react'
import { type GuidanceTemplate, tokensOf } from '../../../../lib/skills/guidance/schema.ts'
import { Markdown } from '../../../markdown/markdown.tsx'
import { Button } from '../../../ui/index.ts'

export type Adding = {
  isAdded(template: GuidanceTemplate): boolean
  /** The label of the button that was pressed, while its templates are being added. */
  busyLabel: string | undefined
  add(label: string, templates: GuidanceTemplate[]): void
}

type ButtonProps = { label: string; templates: GuidanceTemplate[]; adding: Adding }

/** It stays a button once they are added, so that the keyboard keeps its place. */
export function AddButton({ label, templates, adding }: ButtonProps) {
  const missing = templates.filter((template) => !adding.isAdded(template))
  const isDone = missing.length === 0
  const isIdle = isDone || adding.busyLabel !== undefined
  return (
    <Button
      size="small"
      variant={isDone ? 'ghost' : 'secondary'}
      icon={isDone ? Check : Plus}
      aria-label={`${isDone ? 'Added' : 'Add'} ${label}`}
      aria-disabled={isIdle}
      busy={adding.busyLabel === label}
      onClick={() => isIdle || adding.add(label, missing)}
    >
      {isDone ? 'Added' : 'Add'}
    </Button>
  )
}

export const TemplateList = ({ templates, adding }: Omit<ButtonProps, 'label'>) => (
  <ul className="guidance-choices">
    {templates.map((template) => (
      <li key={template.key}>
        <details>
          <summary>
            <ChevronRight />
            <strong>{template.name}</strong>
            <span className="muted small">
              {template.description} About {tokensOf(template.schema_data.skill)} tokens.
            </span>
          </summary>
          <div className="guidance-text">
            <Markdown text={template.schema_data.skill.instructions} />
          </div>
        </details>
        <AddButton label={template.name} templates={[template]} adding={adding} />
      </li>
    ))}
  </ul>
)
