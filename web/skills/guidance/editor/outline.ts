export const outline = [
  {
    title: 'When to act',
    hint: 'What the agent can see in the conversation. Be exact: “after two failed attempts”.',
  },
  { title: 'What to do', hint: 'The steps, in order.' },
  { title: 'What NOT to do', hint: 'The limits that keep it from overdoing this.' },
]

/** A part that is left empty has no heading. */
export const joinOutline = (parts: string[]) =>
  outline
    .flatMap(({ title }, index) => {
      const part = parts[index]?.trim()
      return part ? `## ${title}\n\n${part}` : []
    })
    .join('\n\n')

const heading = new RegExp(`^## (${outline.map(({ title }) => title).join('|')})$`, 'm')

/** Undefined for a text of another shape, which the three parts could not give back whole. */
export function splitOutline(text: string): string[] | undefined {
  const pieces = text.split(heading)
  const parts = outline.map(({ title }) => {
    const at = pieces.indexOf(title)
    return at === -1 ? '' : (pieces[at + 1] ?? '').trim()
  })
  return joinOutline(parts) === text.trim() ? parts : undefined
}
