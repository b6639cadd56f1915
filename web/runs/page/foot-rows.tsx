import { Button, countOf, Spinner } from '../../ui/index.ts'

/** How many folded rows of a waterfall one click shows. */
export const moreRows = 200

export function describeMore(hidden: number, noun: string): string {
  const all = countOf(hidden, `more ${noun}`)
  return hidden > moreRows ? `Show ${moreRows} of ${all}` : `Show ${all}`
}

export const MoreRow = ({ onClick, children }: { onClick(): void; children: string }) => (
  <li className="load-more">
    <Button size="small" variant="ghost" onClick={onClick}>
      {children}
    </Button>
  </li>
)

export const BusyRow = ({ children }: { children: string }) => (
  <li className="waterfall-row">
    <span className="waterfall-name muted">
      <Spinner /> {children}
    </span>
  </li>
)
