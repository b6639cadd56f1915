import './entry.css'
import { SlidersHorizontal } from 'lucide-react'
import { useState } from 'react'
import { useParams } from 'wouter'
import type { EntryOperation } from '../../../lib/tools/registry/operations/schema.ts'
import type { Entry } from '../../../lib/tools/registry/schema.ts'
import { useApi } from '../../api/index.ts'
import { hrefOf, useAddress } from '../../costs/address.ts'
import { Markdown } from '../../markdown/markdown.tsx'
import { Badge, Button, CopyButton, formatUsd, Loaded, Page, Tabs } from '../../ui/index.ts'
import { WritesBadge } from '../registry/writes-badge.tsx'
import { SchemaOutline } from '../try/schema-outline.tsx'
import { TryForm } from '../try/try-form.tsx'
import { OperationDialog } from './operation-dialog.tsx'
import { OperationSwitch } from './operation-switch.tsx'

type Props = { entry: Entry; operation: EntryOperation }

function OperationTabs({ entry, operation }: Props) {
  const { params, hrefWith } = useAddress()
  const isReading = params.tab === 'parameters'
  const tabs = [
    { label: 'Try it', href: hrefWith({ tab: undefined }), isCurrent: !isReading },
    { label: 'Parameters', href: hrefWith({ tab: 'parameters' }), isCurrent: isReading },
  ]
  return (
    <>
      <Tabs label="Operation" tabs={tabs} />
      {isReading && <SchemaOutline schema={operation.inputSchema} />}
      {/* It keeps what was entered while the parameters are read. */}
      <div hidden={isReading}>
        <TryForm entry={entry} operation={operation} />
      </div>
    </>
  )
}

function Standing({ operation: { name, writes, priceUsd, held } }: Props) {
  return (
    <span className="row entry-where">
      <code>{name}</code>
      <CopyButton text={name} label="Copy its name" />
      <WritesBadge writes={writes} />
      {priceUsd && <Badge>{formatUsd(priceUsd)} a call</Badge>}
      {held && <Badge tone="danger">Awaits review</Badge>}
    </span>
  )
}

function Actions({ entry, operation }: Props) {
  const [isEditing, setIsEditing] = useState(false)
  return (
    <>
      <span className="row operation-state">
        <OperationSwitch id={entry.id} operation={operation} />
        {operation.switchedOff ? 'Off' : 'On'}
      </span>
      <Button icon={SlidersHorizontal} onClick={() => setIsEditing(true)}>
        Effect and price
      </Button>
      {isEditing && (
        <OperationDialog id={entry.id} operation={operation} onClose={() => setIsEditing(false)} />
      )}
    </>
  )
}

export function OperationPage() {
  const { id = '', name = '' } = useParams()
  const { q } = useAddress().params
  const entry = useApi('GET /api/registry/:id', { params: { id } })
  const operation = useApi('GET /api/registry/:id/operations/:name', { params: { id, name } })
  const back = {
    href: hrefOf(`/governance/tools/${id}`, { q }),
    label: entry.data?.name ?? 'Entry',
  }

  if (!entry.data || !operation.data) {
    return (
      <Page back={back} title="Operation">
        <Loaded<unknown> query={entry.data ? operation : entry}>{() => null}</Loaded>
      </Page>
    )
  }
  const both = { entry: entry.data, operation: operation.data }
  const { title, description } = operation.data
  return (
    <Page
      key={name}
      back={back}
      title={title}
      description={<Standing {...both} />}
      actions={<Actions {...both} />}
    >
      {description !== title && <Markdown text={description} breaks={false} />}
      <OperationTabs {...both} />
    </Page>
  )
}
