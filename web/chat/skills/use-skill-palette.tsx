import './skills.css'
import { type KeyboardEvent, useId, useState } from 'react'
import type { UsableSkill } from '../../../lib/agents/schema.ts'
import { searchSkills } from './find-skills.ts'
import { type Group, groupOf, type Option, PaletteList } from './palette-list.tsx'

type Props = {
  draft: string
  /** What follows the slash, if the draft could be a search. */
  search: string | undefined
  /** Undefined until they have loaded. */
  skills: UsableSkill[] | undefined
  error: Error | null
  suggested: UsableSkill[]
  onPick(option: Option, wasSearched: boolean): void
  onComplete(skill: UsableSkill): void
}

const rowsPerPage = 5

function browse(skills: UsableSkill[], suggested: UsableSkill[]): Group[] {
  const others = skills.filter((skill) => !suggested.includes(skill))
  const labels = new Set(others.map(groupOf))
  return [
    { label: 'Suggested', options: suggested },
    ...[...labels].map((label) => ({
      label,
      options: others.filter((skill) => groupOf(skill) === label),
    })),
    { label: 'More', options: ['new' as const] },
  ]
}

/** The list of skills above the composer. A draft that starts with `/` opens and filters it. */
export function useSkillPalette(props: Props) {
  const { draft, search, skills, error, suggested, onPick, onComplete } = props
  const id = useId()
  // What the person chose holds until the draft changes.
  const [choice, setChoice] = useState<{ draft: string; isOpen: boolean; index: number }>()
  if (choice && choice.draft !== draft) setChoice(undefined)

  const found = search ? searchSkills(skills ?? [], search) : []
  const mayYetMatch = !skills && !error && search !== undefined && !search.includes(' ')
  // A message such as "/etc/hosts is empty" is no search for a skill.
  const isSearch = search === '' || found.length > 0 || mayYetMatch
  const isOpen = choice?.isOpen ?? isSearch

  const listed = found.length > 0 ? [{ label: 'Matches', options: found }] : undefined
  const groups = (listed ?? browse(skills ?? [], suggested)).filter(({ options }) => options.length)
  const options = skills ? groups.flatMap((group) => group.options) : []
  const last = Math.max(options.length - 1, 0)
  const index = choice?.index ?? 0

  const show = (isOpen: boolean, index = 0) => setChoice({ draft, isOpen, index })

  function pick(option: Option | undefined) {
    if (!option) return
    show(false)
    onPick(option, isSearch)
  }

  function takesKey({ key, shiftKey, nativeEvent }: KeyboardEvent) {
    if (!isOpen || shiftKey || nativeEvent.isComposing) return false
    const match = found[index]
    if (key === 'Tab' && match) onComplete(match)
    else if (key === 'ArrowDown') show(true, index === last ? 0 : index + 1)
    else if (key === 'ArrowUp') show(true, index === 0 ? last : index - 1)
    else if (key === 'PageDown') show(true, Math.min(index + rowsPerPage, last))
    else if (key === 'PageUp') show(true, Math.max(index - rowsPerPage, 0))
    else if (key === 'Enter') pick(options[index])
    else if (key === 'Escape') show(false)
    else return false
    return true
  }

  const hasOptions = isOpen && options.length > 0
  const note = isOpen && (
    <p className="palette palette-note" role="status">
      {error?.message ?? 'Loading skills…'}
    </p>
  )
  return {
    takesKey,
    toggle: () => show(!isOpen),
    fieldProps: {
      'aria-controls': hasOptions ? id : undefined,
      'aria-activedescendant': hasOptions ? `${id}-${index}` : undefined,
      onBlur: () => show(false),
    },
    list: hasOptions ? <PaletteList id={id} groups={groups} index={index} onPick={pick} /> : note,
  }
}
