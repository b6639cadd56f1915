import './table.css'
import type { ReactNode } from 'react'

export type Column<Row> = {
  header: string
  cell(row: Row): ReactNode
  /** `number` aligns right. `actions` also hides the header, and stays top right on a phone. */
  kind?: 'number' | 'actions'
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
          {columns.map(({ header, kind }) => (
            <th key={header} scope="col" data-kind={kind}>
              <span className={kind === 'actions' ? 'visually-hidden' : undefined}>{header}</span>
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
