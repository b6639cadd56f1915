import './call.css'
import type { CallDetail } from '../../../lib/money/corrections/schema.ts'
import { Badge } from '../../ui/index.ts'
import { formatPrice, tokenKinds } from '../settings/token-kinds.ts'

type Call = Pick<CallDetail, 'costUsd' | 'bookedUsd' | 'estimated' | 'usage'>

function inOrder(usage: Call['usage']) {
  const placeOf = (kind: string) => tokenKinds.findIndex((known) => known.kind === kind)
  return usage
    .toSorted((one, other) => placeOf(one.kind) - placeOf(other.kind))
    .map((line) => ({ ...line, label: tokenKinds[placeOf(line.kind)]?.label ?? line.kind }))
}

/** A call's exact cost, and the counts and prices that it comes from. */
export function CallCost({ call: { costUsd, bookedUsd, estimated, usage } }: { call: Call }) {
  return (
    <>
      <div className="row">
        <span className="call-cost">{formatPrice(costUsd)}</span>
        {estimated && <Badge tone="warning">Estimate</Badge>}
        {costUsd !== bookedUsd && <span className="muted">Booked as {formatPrice(bookedUsd)}</span>}
      </div>
      {usage.length > 0 && (
        <table className="call-usage" aria-label="Usage">
          <thead>
            <tr>
              <th scope="col">Kind</th>
              <th scope="col">Count</th>
              <th scope="col">Price per million</th>
            </tr>
          </thead>
          <tbody>
            {inOrder(usage).map(({ kind, label, quantity, priceUsd }) => (
              <tr key={kind}>
                <th scope="row">{label}</th>
                <td>{quantity?.toLocaleString('en-US') ?? 'Not reported'}</td>
                <td>{formatPrice(priceUsd)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  )
}
