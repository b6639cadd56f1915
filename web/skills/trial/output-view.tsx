import { humanise } from '../../chat/skills/skill-input.ts'
import { Markdown } from '../../markdown/markdown.tsx'

function Value({ value }: { value: unknown }) {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No'
  if (typeof value === 'string' || typeof value === 'number') return value
  if (!value || Object.keys(value).length === 0) return <span className="muted">None</span>
  if (Array.isArray(value)) {
    return (
      <ol>
        {value.map((item, index) => (
          // A result never changes, so the index is a sound key.
          <li key={index}>
            <Value value={item} />
          </li>
        ))}
      </ol>
    )
  }
  return (
    <dl>
      {Object.entries(value).map(([name, part]) => (
        <div key={name}>
          <dt>{humanise(name)}</dt>
          <dd>
            <Value value={part} />
          </dd>
        </div>
      ))}
    </dl>
  )
}

/** A checked output of any shape, for people to read. */
export function OutputView({ output }: { output: unknown }) {
  if (typeof output === 'string') return <Markdown text={output} />
  return (
    <div className="output-view">
      <Value value={output} />
    </div>
  )
}
