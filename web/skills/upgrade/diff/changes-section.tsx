import type { FileChange, Upgrade } from '../../../../lib/studio/upgrades/schema.ts'
import { Badge, countOf, Section } from '../../../ui/index.ts'
import { describeSettings } from './describe-settings.ts'
import { TextDiff } from './text-diff.tsx'

const textNames = { operation: 'Prompt', guidance: 'Instructions', package: 'SKILL.md' }

const fileLooks = {
  added: { tone: 'good', label: 'Added' },
  removed: { tone: 'danger', label: 'Removed' },
  changed: { tone: 'warning', label: 'Changed' },
} as const

function Files({ files }: { files: FileChange[] }) {
  const sameCount = files.filter(({ change }) => change === 'same').length
  return (
    <ul className="boxed-list">
      {files.map(
        ({ path, change }) =>
          change !== 'same' && (
            <li key={path}>
              <Badge tone={fileLooks[change].tone}>{fileLooks[change].label}</Badge>
              <code className="truncate">{path}</code>
            </li>
          ),
      )}
      {sameCount > 0 && <li className="muted">{countOf(sameCount, 'file')} unchanged</li>}
    </ul>
  )
}

export function ChangesSection({ upgrade: { head, from, to, files } }: { upgrade: Upgrade }) {
  const titles: [string, string] = [`Version ${from.skill.version}`, `Version ${to.skill.version}`]
  const parts = [
    { label: textNames[head.kind], before: from.text, after: to.text },
    { label: 'Settings', before: describeSettings(from.skill), after: describeSettings(to.skill) },
  ]
  return (
    <Section title="What changes">
      {parts.map((part) => (
        <div key={part.label} className="upgrade-part">
          <h3>
            {part.label}
            {part.before === part.after && <span className="muted">: no change</span>}
          </h3>
          {part.before !== part.after && <TextDiff key={titles.join()} titles={titles} {...part} />}
        </div>
      ))}
      {files.length > 0 && (
        <div className="upgrade-part">
          <h3>Files</h3>
          <Files files={files} />
        </div>
      )}
    </Section>
  )
}
