import './table.css'
import { ArrowDown } from 'lucide-react'
import type { ReactNode } from 'react'

export type Column<Row> = {
  header: string
  cell(row: Row): ReactNode
  /** `number` aligns right. `actions` also hides the header, and stays top right on a phone. */
  kind?: 'number' | 'actions'
  /** Makes the header a button. `direction` is given on the column that the rows are sorted by. */
  sort?: { direction?: 'ascending' | 'descending'; onSort(): void }
}

type Props<Row> = {
  label: string
  columns: Column<Row>[]
  rows: Row[]
  rowKey(row: Row): string
}

/** On a phone each row becomes a card, headed by its first cell. */
export function Table<Row>({ label, columns, rows, rowKey }: Props<Row>) {
  return (
    <table className="table" aria-label={label}>
      <thead>
        <tr>
          {columns.map(({ header, kind, sort }) => (
            <th key={header} scope="col" data-kind={kind} aria-sort={sort?.direction}>
              {sort ? (
                <button type="button" onClick={sort.onSort}>
                  {header}
                  {sort.direction && <ArrowDown />}
                </button>
              ) : (
                <span className={kind === 'actions' ? 'visually-hidden' : undefined}>{header}</span>
              )}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={rowKey(row)}>
            {columns.map(({ header, kind, cell }) => (
              <td key={header} data-kind={kind} data-header={header}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}
