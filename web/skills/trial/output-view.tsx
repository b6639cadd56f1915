import { humanise } from '../../chat/skills/skill-input.ts'
import { Markdown } from '../../markdown/markdown.tsx'
import { type Column, countOf, Table } from '../../ui/index.ts'

const mostItems = 100
const mostColumns = 5

const isPlain = (value: unknown) => value === null || typeof value !== 'object'

const isFlatRecord = (item: unknown): item is object =>
  !isPlain(item) && !Array.isArray(item) && Object.values(item ?? {}).every(isPlain)

function Items({ items }: { items: unknown[] }) {
  const rows = items
    .filter(isFlatRecord)
    .map((item, place) => ({ place, cells: new Map(Object.entries(item)) }))
  const names = [...new Set(rows.flatMap(({ cells }) => [...cells.keys()]))]
  if (rows.length === items.length && names.length > 1 && names.length <= mostColumns) {
    const columns: Column<(typeof rows)[number]>[] = names.map((name) => ({
      header: humanise(name),
      cell: ({ cells }) => <Value value={cells.get(name)} />,
    }))
    return (
      <Table label="Records" columns={columns} rows={rows} rowKey={({ place }) => `${place}`} />
    )
  }
  return (
    <ol>
      {items.map((item, index) => (
        // A result never changes, so the index is a sound key.
        <li key={index}>
          <Value value={item} />
        </li>
      ))}
    </ol>
  )
}

const List = ({ items }: { items: unknown[] }) => (
  <>
    <Items items={items.slice(0, mostItems)} />
    {items.length > mostItems && (
      <p className="muted small">
        These are the first {mostItems} of {countOf(items.length, 'item')}. A download has them all.
      </p>
    )}
  </>
)

function Value({ value }: { value: unknown }) {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No'
  if (typeof value === 'string' || typeof value === 'number') return value
  if (!value || Object.keys(value).length === 0) return <span className="muted">None</span>
  if (Array.isArray(value)) return <List items={value} />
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
