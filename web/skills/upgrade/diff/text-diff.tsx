import './diff.css'
import { useMemo, useState } from 'react'
import { countOf } from '../../../ui/index.ts'
import { blocksOf, type Piece } from './blocks-of.ts'

const contextLines = 2

// A diff is drawn afresh from its texts, so in all of these lists the index is a sound key.

function Changed({ pieces, side }: { pieces: Piece[]; side: 'old' | 'new' }) {
  const own = pieces.filter(
    (piece) => piece.value && !(side === 'old' ? piece.added : piece.removed),
  )
  const Mark = side === 'old' ? 'del' : 'ins'
  return (
    <pre dir="auto" data-side={own.length > 0 ? side : undefined}>
      {own.map(({ value, added, removed }, index) =>
        added || removed ? <Mark key={index}>{value}</Mark> : value,
      )}
    </pre>
  )
}

const Same = ({ lines }: { lines: string[] }) => (
  <>
    <pre dir="auto">{lines.join('\n')}</pre>
    <pre dir="auto" data-repeat aria-hidden>
      {lines.join('\n')}
    </pre>
  </>
)

function Unchanged({ lines }: { lines: string[] }) {
  const [isOpen, setIsOpen] = useState(false)
  const folded = lines.length - 2 * contextLines
  if (isOpen || folded < 3) return <Same lines={lines} />
  return (
    <>
      <Same lines={lines.slice(0, contextLines)} />
      <button type="button" onClick={() => setIsOpen(true)}>
        Show {countOf(folded, 'unchanged line')}
      </button>
      <Same lines={lines.slice(-contextLines)} />
    </>
  )
}

type Props = { label: string; titles: [string, string]; before: string; after: string }

/** Two texts side by side, and on a phone one above the other where they differ. */
export function TextDiff({ label, titles, before, after }: Props) {
  const blocks = useMemo(() => blocksOf(before, after), [before, after])
  return (
    <figure className="text-diff" aria-label={label}>
      <div className="text-diff-titles">
        <span data-side="old">{titles[0]}</span>
        <span data-side="new">{titles[1]}</span>
      </div>
      {blocks.map((block, index) => (
        <div key={index}>
          {'lines' in block ? (
            <Unchanged lines={block.lines} />
          ) : (
            <>
              <Changed pieces={block.pieces} side="old" />
              <Changed pieces={block.pieces} side="new" />
            </>
          )}
        </div>
      ))}
    </figure>
  )
}
