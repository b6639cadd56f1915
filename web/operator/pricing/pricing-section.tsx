import './pricing.css'
import { Pencil, ReceiptText } from 'lucide-react'
import { useState } from 'react'
import { useSearchParams } from 'wouter'
import type { TenantPricing } from '../../../lib/models/pricing/schema.ts'
import { useApi } from '../../api/index.ts'
import { formatPrice, tokenKinds } from '../../costs/settings/token-kinds.ts'
import { Button, type Column, Loaded, Section, Table } from '../../ui/index.ts'
import { CorrectCallDialog } from './correct-call-dialog.tsx'
import { PricingDialog } from './pricing-dialog.tsx'

type Model = TenantPricing['models'][number]

function describeDeal({ negotiated }: TenantPricing, { id }: Model) {
  const deal = negotiated.find(({ modelId }) => modelId === id)
  if (!deal) return 'List price'
  return deal.rates ? 'Negotiated rates' : `${deal.discountPercent}% off`
}

const columnsOf = (pricing: TenantPricing): Column<Model>[] => [
  { header: 'Model', cell: ({ id }) => <strong>{id}</strong> },
  { header: 'Before markup', cell: (model) => describeDeal(pricing, model) },
  ...tokenKinds.map(({ kind, label }) => ({
    header: label,
    kind: 'number' as const,
    cell: ({ list, paid }: Model) => (
      <span>
        {formatPrice(paid[kind])}
        {paid[kind] !== list[kind] && (
          <span className="pricing-list-price">list {formatPrice(list[kind])}</span>
        )}
      </span>
    ),
  })),
]

function describeMarkup(percent: string | undefined) {
  if (percent === undefined) return ''
  return percent === '0' ? ', with no markup' : `, with a markup of ${percent}%`
}

/** A tenant's markup and negotiated prices, for the operator. */
export function PricingSection({ slug }: { slug: string }) {
  const query = useApi('GET /api/tenants/:slug/pricing', { params: { slug } })
  const [search, setSearch] = useSearchParams()
  const linkedCallId = search.get('correct') ?? ''
  const [open, setOpen] = useState<'prices' | 'correction' | undefined>(
    linkedCallId ? 'correction' : undefined,
  )

  function close() {
    setOpen(undefined)
    if (linkedCallId) setSearch({}, { replace: true })
  }

  return (
    <Section
      title="Prices"
      description={`What the tenant pays for a million tokens${describeMarkup(query.data?.markupPercent)}.`}
      actions={
        <>
          <Button icon={ReceiptText} onClick={() => setOpen('correction')}>
            Correct a call
          </Button>
          <Button icon={Pencil} disabled={!query.data} onClick={() => setOpen('prices')}>
            Change prices
          </Button>
        </>
      }
    >
      <Loaded query={query}>
        {(pricing) => (
          <Table
            label="Prices"
            columns={columnsOf(pricing)}
            rows={pricing.models}
            rowKey={({ id }) => id}
          />
        )}
      </Loaded>
      {open === 'correction' && (
        <CorrectCallDialog slug={slug} callId={linkedCallId} onClose={close} />
      )}
      {open === 'prices' && query.data && (
        <PricingDialog slug={slug} pricing={query.data} onClose={close} />
      )}
    </Section>
  )
}
