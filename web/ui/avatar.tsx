import './badge.css'

const tints = 6

/** A name's first letter, on a colour that the name always gets. */
export function Avatar({ name, size }: { name: string; size?: 'large' }) {
  const letters = [...name.trim()]
  const tint = letters.reduce((sum, letter) => sum + (letter.codePointAt(0) ?? 0), 0) % tints
  const initial = letters[0]?.toUpperCase()
  return (
    <span className="avatar" data-tint={tint} data-size={size} data-initial={initial} aria-hidden />
  )
}
