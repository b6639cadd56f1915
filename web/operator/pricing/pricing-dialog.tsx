import { useState } from 'react'
import type { TenantPricing } from '../../../lib/models/pricing/schema.ts'
import type { TokenPrices } from '../../../lib/models/schema.ts'
import { useAction } from '../../api/index.ts'
import { tokenKinds } from '../../costs/settings/token-kinds.ts'
import { FormDialog, Select, TextField, toast, useFault } from '../../ui/index.ts'
import { type DealDraft, dealDraftsOf, negotiatedOf, readPercent } from './pricing-draft.ts'

const kinds = [
  { value: 'list', label: 'List price' },
  { value: 'discount', label: 'A discount' },
  { value: 'rates', label: 'Negotiated rates' },
] as const

type DealProps = {
  /** Its place in the request, where the server's faults find it. */
  path: string
  deal: DealDraft
  list?: TokenPrices
  onChange(deal: DealDraft): void
}

function DealFields({ path, deal, list, onChange }: DealProps) {
  const ratesFault = useFault(`${path}.rates`)
  return (
    <fieldset className="pricing-deal stack" name={`${path}.rates`} aria-label={deal.modelId}>
      <div className="columns">
        <Select
          name={`${path}.modelId`}
          label={deal.modelId}
          options={kinds}
          value={deal.kind}
          onChange={(kind) => onChange({ ...deal, kind })}
        />
        {deal.kind === 'discount' && (
          <TextField
            name={`${path}.discountPercent`}
            label="Discount, in per cent"
            inputMode="decimal"
            required
            value={deal.discountPercent}
            onChange={(discountPercent) => onChange({ ...deal, discountPercent })}
          />
        )}
      </div>
      {deal.kind === 'rates' && (
        <>
          <div className="pricing-rates">
            {tokenKinds.map(({ kind, label }) => (
              <TextField
                key={kind}
                name={`${path}.rates.${kind}`}
                label={label}
                inputMode="decimal"
                placeholder={list?.[kind]}
                value={deal.rates[kind] ?? ''}
                onChange={(usd) => onChange({ ...deal, rates: { ...deal.rates, [kind]: usd } })}
              />
            ))}
          </div>
          <p className={ratesFault ? 'field-fault' : 'field-hint'}>
            {ratesFault ?? 'USD per million tokens. A blank keeps the list price.'}
          </p>
        </>
      )}
    </fieldset>
  )
}

type Props = { slug: string; pricing: TenantPricing; onClose(): void }

export function PricingDialog({ slug, pricing, onClose }: Props) {
  const [opened] = useState(() => ({ ...pricing, deals: dealDraftsOf(pricing) }))
  const [markup, setMarkup] = useState(opened.markupPercent)
  const [deals, setDeals] = useState(opened.deals)
  const save = useAction('PUT /api/tenants/:slug/pricing', {
    refreshes: ['GET /api/tenants/:slug/pricing'],
    onSuccess() {
      toast('The prices are saved.')
      onClose()
    },
  })
  const negotiated = negotiatedOf(deals)
  const body = { markupPercent: readPercent(markup), negotiated, revision: opened.revision }

  return (
    <FormDialog
      wide
      title="Change prices"
      description="They apply to new calls. What has been booked keeps its prices."
      submitLabel="Save prices"
      action={save}
      isDirty={deals !== opened.deals || markup !== opened.markupPercent}
      onSubmit={() => save.mutate({ params: { slug }, body })}
      onClose={onClose}
    >
      <TextField
        name="markupPercent"
        label="Markup, in per cent"
        hint="Added to every model’s price, after any discount or negotiated rate."
        inputMode="decimal"
        value={markup}
        onChange={setMarkup}
      />
      {deals.map((deal, index) => (
        <DealFields
          key={deal.modelId}
          path={`negotiated.${negotiated.findIndex(({ modelId }) => modelId === deal.modelId)}`}
          deal={deal}
          list={opened.models[index]?.list}
          onChange={(changed) => setDeals(deals.with(index, changed))}
        />
      ))}
    </FormDialog>
  )
}
