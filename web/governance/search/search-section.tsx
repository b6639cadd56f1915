import { Globe, Pencil, Unplug } from 'lucide-react'
import { useState } from 'react'
import { providerNames, type SearchSettings } from '../../../lib/tools/built-in/search/schema.ts'
import { useAction, useApi } from '../../api/index.ts'
import {
  Badge,
  Button,
  Card,
  Confirm,
  Empty,
  Loaded,
  Notice,
  Section,
  toast,
  Usd,
} from '../../ui/index.ts'
import { ConnectDialog } from './connect-dialog.tsx'
import { searchRefreshes } from './refreshes.ts'
import { TestSearch } from './test-search.tsx'

type Connection = NonNullable<SearchSettings['connection']>

function DisconnectButton() {
  const [isAsking, setIsAsking] = useState(false)
  const disconnect = useAction('DELETE /api/web-search', { refreshes: searchRefreshes })
  async function confirm() {
    await disconnect.mutateAsync({})
    toast('Web search is disconnected.')
  }
  return (
    <>
      <Button icon={Unplug} onClick={() => setIsAsking(true)}>
        Disconnect
      </Button>
      {isAsking && (
        <Confirm
          title="Disconnect web search?"
          confirmLabel="Disconnect"
          onConfirm={confirm}
          onClose={() => setIsAsking(false)}
        >
          Agents stop searching at once, and any key is erased. Research goes on from the addresses
          and documents that people give.
        </Confirm>
      )}
    </>
  )
}

function Standing({ connection, onEdit }: { connection: Connection; onEdit(): void }) {
  const { provider, url, key, priceUsd } = connection
  return (
    <>
      <div className="heading">
        <div className="search-standing">
          <div className="row">
            <strong>{providerNames[provider]}</strong>
            {key !== 'none' && (
              <Badge tone={key === 'set' ? 'good' : 'danger'}>
                {key === 'set' ? 'Key set' : 'Key refused'}
              </Badge>
            )}
          </div>
          <p className="muted small">
            {url} ·{' '}
            {priceUsd === null ? (
              'Free'
            ) : (
              <>
                <Usd amount={priceUsd} /> a search
              </>
            )}
          </p>
        </div>
        <div className="row">
          <Button icon={Pencil} onClick={onEdit}>
            Change
          </Button>
          <DisconnectButton />
        </div>
      </div>
      {key === 'refused' && (
        <Notice tone="warning">
          The service has refused the key, so searches fail. Choose Change, and give a new one.
        </Notice>
      )}
    </>
  )
}

export function SearchSection() {
  const query = useApi('GET /api/web-search')
  const [isEditing, setIsEditing] = useState(false)
  const [saveCount, setSaveCount] = useState(0)
  const edit = () => setIsEditing(true)
  const connect = (
    <Button variant="primary" onClick={edit}>
      Connect search
    </Button>
  )

  return (
    <Section title="Web search" description="The service that agents send their queries to.">
      <Loaded query={query}>
        {({ connection }) => (
          <Card>
            {connection ? (
              <>
                <Standing connection={connection} onEdit={edit} />
                <TestSearch saveCount={saveCount} />
              </>
            ) : (
              <Empty icon={Globe} title="Search is not connected" action={connect}>
                Until it is, research works from the addresses and documents that people give.
              </Empty>
            )}
          </Card>
        )}
      </Loaded>
      {isEditing && query.data && (
        <ConnectDialog
          settings={query.data}
          onSaved={() => setSaveCount(saveCount + 1)}
          onClose={() => setIsEditing(false)}
        />
      )}
    </Section>
  )
}
