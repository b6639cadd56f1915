import { useState } from 'react'
import { type SearchSettings, SearchUrl } from '../../../lib/tools/built-in/search/schema.ts'
import { hasCode, refresh, useAction } from '../../api/index.ts'
import { Button, Choices, FormDialog, Notice, readUsd, TextField, toast } from '../../ui/index.ts'
import { searchRefreshes } from './refreshes.ts'

const providers = [
  { value: 'searxng', label: 'SearXNG', hint: 'An open-source search server that you run.' },
  { value: 'brave', label: 'Brave Search', hint: 'A hosted service, paid for with an API key.' },
] as const

const keyFields = {
  searxng: {
    label: 'Key (optional)',
    hint: 'Only if a proxy guards it: a token, or user:password.',
  },
  brave: { label: 'API key', hint: 'From the dashboard of the Brave Search API.' },
}

const draftOf = ({ connection, revision }: SearchSettings) => ({
  provider: connection?.provider ?? 'searxng',
  url: connection?.url ?? '',
  key: '',
  price: connection?.priceUsd ?? '',
  revision,
})

type Props = { settings: SearchSettings; onSaved(): void; onClose(): void }

export function ConnectDialog({ settings, onSaved, onClose }: Props) {
  const [draft, setDraft] = useState(draftOf(settings))
  const change = (part: Partial<typeof draft>) => setDraft({ ...draft, ...part })
  const save = useAction('PUT /api/web-search', {
    refreshes: searchRefreshes,
    onSuccess() {
      toast('Web search is saved.')
      onSaved()
      onClose()
    },
    onError: () => refresh(...searchRefreshes),
  })

  const { provider, url, key, price, revision } = draft
  const stored = settings.connection?.provider === provider ? settings.connection : undefined
  const keepsKey = stored?.key === 'set' && SearchUrl.safeParse(url).data === stored.url
  const losesKey = stored?.key === 'set' && !keepsKey
  const body = {
    provider,
    url: url.trim() || undefined,
    key: key.trim() || undefined,
    priceUsd: readUsd(price),
    revision,
  }

  function chooseProvider(chosen: typeof provider) {
    const { connection } = settings
    change({
      provider: chosen,
      url: connection?.provider === chosen ? connection.url : '',
      key: '',
    })
  }

  return (
    <FormDialog
      title={settings.connection ? 'Change web search' : 'Connect web search'}
      submitLabel="Save and test"
      action={{ ...save, error: hasCode(save.error, 'stale_revision') ? null : save.error }}
      onSubmit={() => save.mutate({ body })}
      onClose={onClose}
    >
      {!save.isPending && revision !== settings.revision && (
        <Notice
          tone="warning"
          action={
            <Button size="small" onClick={() => setDraft(draftOf(settings))}>
              Load it
            </Button>
          }
        >
          The connection has changed since you opened this.
        </Notice>
      )}
      <Choices
        name="provider"
        label="Service"
        options={providers}
        value={provider}
        onChange={chooseProvider}
      />
      {provider === 'searxng' && (
        <TextField
          name="url"
          label="Address"
          inputMode="url"
          required
          placeholder="https://search.example.com"
          hint="Its settings must list json under search.formats."
          value={url}
          onChange={(typed) => change({ url: typed })}
        />
      )}
      <TextField
        name="key"
        type="password"
        autoComplete="new-password"
        {...keyFields[provider]}
        {...(keepsKey && { hint: 'A key is stored. Leave this empty to keep it.' })}
        {...(losesKey && { hint: 'The stored key is not sent to a new address. Give it again.' })}
        required={provider === 'brave' && !keepsKey}
        value={key}
        onChange={(typed) => change({ key: typed })}
      />
      <TextField
        name="priceUsd"
        label="Price of a search, in US dollars"
        inputMode="decimal"
        placeholder="Free"
        hint="It counts against budgets, and shows in the costs."
        value={price}
        onChange={(typed) => change({ price: typed })}
      />
    </FormDialog>
  )
}
