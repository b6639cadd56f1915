import { ChevronRight, Inbox } from 'lucide-react'
import type { Report } from '../../../lib/threads/schema.ts'
import { Markdown } from '../../markdown/markdown.tsx'
import { RunStatusBadge } from './run-status-badge.tsx'

/** A deferred delegate's own words, above what the agent makes of them. */
export function ReportCard({ report }: { report: Report }) {
  return (
    <div className="activity">
      <details open>
        <summary>
          <Inbox />
          <span className="activity-name">
            <strong className="truncate">{report.name}</strong>
            <span className="muted">Reported back</span>
          </span>
          {!report.succeeded && <RunStatusBadge status="failed" />}
          <ChevronRight className="fold-mark" />
        </summary>
        <div className="activity-body">
          <Markdown text={report.text} />
        </div>
      </details>
    </div>
  )
}
