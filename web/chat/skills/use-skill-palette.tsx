import './skills.css'
import { type KeyboardEvent, useId, useState } from 'react'
import type { UsableSkill } from '../../../lib/agents/schema.ts'
import { useAll } from '../../api/index.ts'
import { skillTitle } from './skill-input.ts'

const matches = (words: string) => (skill: UsableSkill) =>
  `${skill.name} ${skillTitle(skill)} ${skill.agentName}`
    .toLowerCase()
    .includes(words.toLowerCase())

const keepInView = (option: HTMLElement | null) => option?.scrollIntoView({ block: 'nearest' })

/** The list of skills above the composer. A draft that starts with `/` opens and filters it. */
export function useSkillPalette(
  draft: string,
  onPick: (skill: UsableSkill, wasTyped: boolean) => void,
) {
  const id = useId()
  // What the person chose holds until the draft changes.
  const [choice, setChoice] = useState<{ draft: string; isOpen: boolean; index: number }>()
  if (choice && choice.draft !== draft) setChoice(undefined)

  const typed = /^\/(.{0,60})$/.exec(draft)?.[1]
  const isWanted = choice?.isOpen ?? typed !== undefined
  const skills = useAll('GET /api/skills', { options: { enabled: isWanted } })
  const found = skills.data?.filter(matches(typed ?? '')) ?? []
  // A message such as "/etc/hosts is empty" is no search for a skill.
  const isOpen = isWanted && (found.length > 0 || !typed || skills.isLoading)
  const index = choice?.index ?? 0

  const show = (isOpen: boolean, index = 0) => setChoice({ draft, isOpen, index })

  function pick(skill: UsableSkill | undefined) {
    if (!skill) return
    show(false)
    onPick(skill, typed !== undefined)
  }

  function takesKey({ key, nativeEvent }: KeyboardEvent) {
    if (!isOpen || nativeEvent.isComposing) return false
    const count = Math.max(found.length, 1)
    if (key === 'ArrowDown') show(true, (index + 1) % count)
    else if (key === 'ArrowUp') show(true, (index + count - 1) % count)
    else if (key === 'Enter') pick(found[index])
    else if (key === 'Escape') show(false)
    else return false
    return true
  }

  const options = found.map((skill, at) => (
    <button
      key={`${skill.agentId} ${skill.name}`}
      ref={at === index ? (option) => void keepInView(option) : undefined}
      id={`${id}-${at}`}
      type="button"
      role="option"
      tabIndex={-1}
      aria-selected={at === index}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => pick(skill)}
    >
      <strong className="truncate">{skillTitle(skill)}</strong>
      <span className="truncate">{skill.agentName}</span>
      <span className="truncate">{skill.description}</span>
    </button>
  ))
  const note = skills.data ? 'No skills have been shared with you yet.' : 'Loading skills…'
  const hasOptions = isOpen && options.length > 0

  return {
    takesKey,
    toggle: () => show(!isOpen),
    fieldProps: {
      'aria-controls': hasOptions ? id : undefined,
      'aria-activedescendant': hasOptions ? `${id}-${index}` : undefined,
      onBlur: () => setChoice({ draft, isOpen: false, index: 0 }),
    },
    list: hasOptions ? (
      <div id={id} className="palette" role="listbox" aria-label="Skills">
        {options}
      </div>
    ) : (
      isOpen && (
        <p className="palette palette-note" role="status">
          {skills.error?.message ?? note}
        </p>
      )
    ),
  }
}
