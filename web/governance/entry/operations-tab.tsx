import { SearchX, Wrench } from 'lucide-react'
import { useEffect, useEffectEvent, useState } from 'react'
import { Link } from 'wouter'
import type { EntryOperation } from '../../../lib/tools/registry/operations/schema.ts'
import type { Entry } from '../../../lib/tools/registry/schema.ts'
import { usePaged } from '../../api/index.ts'
import { hrefOf, useAddress } from '../../costs/address.ts'
import {
  Badge,
  type Column,
  countOf,
  Empty,
  Loaded,
  LoadMore,
  SearchField,
  Table,
  Usd,
  useSettled,
} from '../../ui/index.ts'
import { operationOf } from '../registry/operation-of.ts'
import { summaryOf } from '../registry/summary-of.ts'
import { WritesBadge } from '../registry/writes-badge.tsx'
import { OperationSwitch } from './operation-switch.tsx'

/** The search comes along, so that the way back leads to the same list. */
const columnsFor = (id: string, q: string): Column<EntryOperation>[] => [
  {
    header: 'Operation',
    cell: (operation) => (
      <Link
        href={hrefOf(`/governance/tools/${id}/${operation.name}`, { q })}
        className="operation-link"
        data-off={operation.switchedOff || undefined}
      >
        <code>{operationOf(operation.name)}</code>
        <span className="muted small truncate">{summaryOf(operation)}</span>
      </Link>
    ),
  },
  {
    header: 'Effect',
    cell: ({ writes, held }) =>
      held ? <Badge tone="danger">Awaits review</Badge> : <WritesBadge writes={writes} />,
  },
  {
    header: 'Price',
    kind: 'number',
    cell: ({ priceUsd }) =>
      priceUsd ? <Usd amount={priceUsd} /> : <span className="muted">Free</span>,
  },
  {
    header: 'On',
    kind: 'actions',
    cell: (operation) => <OperationSwitch id={id} operation={operation} />,
  },
]

export function OperationsTab({ entry: { id, operationCount } }: { entry: Entry }) {
  const address = useAddress()
  const [search, setSearch] = useState(address.params.q ?? '')
  const q = useSettled(search).trim()
  const keepInAddress = useEffectEvent((words: string) => {
    if (words !== (address.params.q ?? '')) address.change({ q: words })
  })
  useEffect(() => keepInAddress(q), [q])
  const query = usePaged('GET /api/registry/:id/operations', {
    params: { id },
    query: { q },
    options: { keepPrevious: true },
  })
  if (operationCount === 0) return <Empty icon={Wrench} title="It has no operations yet" />

  return (
    <div className="stack operations">
      <SearchField
        label={`Search ${countOf(operationCount, 'operation')}`}
        maxLength={200}
        value={search}
        onChange={setSearch}
      />
      <Loaded query={query}>
        {(rows) =>
          rows.length === 0 ? (
            <Empty icon={SearchX} title="No operation matches" />
          ) : (
            <Table
              label="Operations"
              columns={columnsFor(id, q)}
              rows={rows}
              rowKey={({ name }) => name}
            />
          )
        }
      </Loaded>
      <LoadMore query={query} />
    </div>
  )
}
