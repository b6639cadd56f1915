import './tool-calls.css'
import { VisibleText } from './visible-text.tsx'

/** Deeper than this, indenting would leave a phone no room. */
const mostLevels = 5

/** Bare, it would pass for nothing or for a value of another type, or lose the space at its ends. */
const needsQuotes = (text: string) => /^$|^\s|\s$|^(true|false|null|-?[\d.]+|\[\]|\{\})$/.test(text)

const isFilled = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && Object.keys(value).length > 0

function Value({ value, level }: { value: unknown; level: number }) {
  if (typeof value === 'string') {
    const text = <VisibleText text={value} />
    const quoted = needsQuotes(value) ? <q>{text}</q> : text
    // Unframed, its later lines could pass for other arguments.
    return value.includes('\n') ? <blockquote>{quoted}</blockquote> : quoted
  }
  if (!isFilled(value) || level >= mostLevels) {
    return (
      <code>
        <VisibleText text={JSON.stringify(value, null, 2)} />
      </code>
    )
  }
  if (Array.isArray(value)) {
    return (
      <ol>
        {value.map((item, index) => (
          // Arguments never change, so the index is a sound key.
          <li key={index}>
            <div>
              <Value value={item} level={level + 1} />
            </div>
          </li>
        ))}
      </ol>
    )
  }
  return (
    <dl>
      {Object.entries(value).map(([name, inner]) => (
        <div key={name} data-nested={isFilled(inner) || undefined}>
          <dt>
            <VisibleText text={name} />
          </dt>
          <dd>
            <Value value={inner} level={level + 1} />
          </dd>
        </div>
      ))}
    </dl>
  )
}

/** A call's arguments as an outline, with nothing left out and nothing read as markup. */
export function ToolArguments({ value }: { value: unknown }) {
  if (JSON.stringify(value) === '{}') return <p className="muted">None</p>
  return (
    <div className="tool-arguments">
      <Value value={value} level={0} />
    </div>
  )
}
