import { type KeyboardEvent, useState } from 'react'
import { isParameterName, openingAt } from './read-template.ts'

export type Suggestion = { name: string; isNew: boolean }

function suggestionsFor(typed: string, names: string[]): Suggestion[] {
  const known = names
    .filter((name) => name.toLowerCase().includes(typed.toLowerCase()))
    .map((name) => ({ name, isNew: false }))
  const canBeNew = !names.includes(typed) && isParameterName(typed)
  return canBeNew ? [...known, { name: typed, isNew: true }] : known
}

type Options = {
  template: string
  names: string[]
  onChoose(suggestion: Suggestion, replaced: { start: number; end: number }): void
}

/** The parameters on offer after `{{`. They open on typing, and close when the caret leaves. */
export function useSuggestions({ template, names, onChoose }: Options) {
  const [caret, setCaret] = useState<number>()
  const [active, setActive] = useState(0)
  const opening = caret === undefined ? undefined : openingAt(template, caret)
  const items = opening ? suggestionsFor(opening.typed, names) : []
  const close = () => setCaret(undefined)

  function choose(suggestion: Suggestion | undefined) {
    if (suggestion && opening) onChoose(suggestion, opening)
    close()
  }

  function onKeyDown(event: KeyboardEvent) {
    if (items.length === 0 || event.nativeEvent.isComposing) return
    const act = {
      ArrowDown: () => setActive((active + 1) % items.length),
      ArrowUp: () => setActive((active + items.length - 1) % items.length),
      Enter: () => choose(items[active]),
      Tab: () => choose(items[active]),
      Escape: close,
    }[event.key]
    if (!act) return
    event.preventDefault()
    act()
  }

  return {
    items,
    active,
    start: opening?.start ?? 0,
    choose,
    close,
    onKeyDown,
    typedAt(position: number) {
      setCaret(position)
      setActive(0)
    },
    movedTo: (position: number) => setCaret((typed) => (typed === position ? typed : undefined)),
  }
}
