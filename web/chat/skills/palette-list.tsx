import { Plus } from 'lucide-react'
import type { UsableSkill } from '../../../lib/agents/schema.ts'
import { skillTitle } from './skill-input.ts'

/** `new` leads to the editor, for a skill of one's own. */
export type Option = UsableSkill | 'new'
export type Group = { label: string; options: Option[] }

type Props = { id: string; groups: Group[]; index: number; onPick(option: Option): void }

const keepInView = (option: HTMLElement | null) => {
  option?.scrollIntoView({ block: 'nearest' })
}

function OptionText({ option, group }: { option: Option; group: string }) {
  if (option === 'new') {
    return (
      <strong className="row">
        <Plus /> Make a skill of your own
      </strong>
    )
  }
  const owner = groupOf(option)
  return (
    <>
      <strong className="truncate">{skillTitle(option)}</strong>
      <span className="truncate">/{option.name}</span>
      <span className="truncate">
        {owner !== group && `${owner} · `}
        {option.description}
      </span>
    </>
  )
}

export const groupOf = (skill: UsableSkill) => (skill.isPersonal ? 'Your skills' : skill.agentName)

export function PaletteList({ id, groups, index, onPick }: Props) {
  const options = groups.flatMap((group) => group.options)
  const rowOf = (option: Option, group: string) => {
    const at = options.indexOf(option)
    return (
      <button
        key={at}
        ref={at === index ? keepInView : undefined}
        id={`${id}-${at}`}
        type="button"
        role="option"
        tabIndex={-1}
        aria-selected={at === index}
        onClick={() => onPick(option)}
      >
        <OptionText option={option} group={group} />
      </button>
    )
  }
  return (
    <div
      id={id}
      className="palette"
      role="listbox"
      aria-label="Skills"
      // The focus stays in the message field, also when the scroll bar is dragged.
      onMouseDown={(event) => event.preventDefault()}
    >
      {groups.map(({ label, options }) => (
        <fieldset key={label} aria-label={label}>
          <p aria-hidden>{label}</p>
          {options.map((option) => rowOf(option, label))}
        </fieldset>
      ))}
    </div>
  )
}
