import './sources.css'
import { useState } from 'react'
import { Button } from '../../ui/index.ts'
import type { ShownSource } from './sources-of.ts'

const mostAtFirst = 6
const mostOnlyFound = 3

/** No icons: fetching one would tell its site what was asked. */
export function Sources({ sources }: { sources: ShownSource[] }) {
  const [isWhole, setIsWhole] = useState(false)
  const usedCount = sources.filter(({ isUsed }) => isUsed).length
  const firstCount = Math.min(usedCount || mostOnlyFound, mostAtFirst)
  const moreCount = sources.length - firstCount
  return (
    <div className="sources">
      <div className="row">
        <h3>Sources</h3>
        {moreCount > 0 && (
          <Button
            variant="ghost"
            size="small"
            aria-expanded={isWhole}
            onClick={() => setIsWhole(!isWhole)}
          >
            {isWhole ? 'Show fewer' : `Show ${moreCount} more`}
          </Button>
        )}
      </div>
      <ul aria-label="Sources">
        {sources.slice(0, isWhole ? undefined : firstCount).map(({ title, url, host }) => (
          <li key={url}>
            <a href={url} title={url} target="_blank" rel="noopener noreferrer">
              <span className="truncate" dir="auto">
                {title}
              </span>
              <span className="muted truncate">{host}</span>
            </a>
          </li>
        ))}
      </ul>
    </div>
  )
}
