import { Search } from 'lucide-react'
import { useEffect, useEffectEvent, useState } from 'react'
import { limits } from '../../../lib/kernel/limits.ts'
import type { TestedSearch } from '../../../lib/tools/built-in/search/schema.ts'
import { useAction } from '../../api/index.ts'
import { Button, countOf, Form, Notice, TextField } from '../../ui/index.ts'

const mostShown = 3

function Outcome({ results, fault }: TestedSearch) {
  if (fault) {
    return (
      <Notice tone="danger" title="The search failed">
        {fault}
      </Notice>
    )
  }
  if (results.length === 0) {
    return <Notice tone="warning">The service answered, and found nothing. Try other words.</Notice>
  }
  return (
    <>
      <Notice tone="good">Search works. It found {countOf(results.length, 'result')}.</Notice>
      <ol className="search-results" aria-label="The first results">
        {results.slice(0, mostShown).map(({ title, url, snippet }) => (
          <li key={url}>
            <a href={url} target="_blank" rel="noreferrer">
              {title}
            </a>
            <p className="muted small search-address">{url}</p>
            <p className="small">{snippet}</p>
          </li>
        ))}
      </ol>
    </>
  )
}

/** It runs by itself whenever `saveCount` rises, so that a fault shows at once. */
export function TestSearch({ saveCount }: { saveCount: number }) {
  const [query, setQuery] = useState('heat pumps in cold climates')
  const test = useAction('POST /api/web-search/test', { refreshes: ['GET /api/web-search'] })
  const search = () => test.mutate({ body: { query } })
  const searchAfterSaving = useEffectEvent(search)

  useEffect(() => {
    if (saveCount > 0) searchAfterSaving()
  }, [saveCount])

  return (
    <Form onSubmit={search} error={test.error}>
      <div className="search-test">
        <TextField
          name="query"
          label="Test search"
          required
          maxLength={limits.searchQueryChars}
          value={query}
          onChange={setQuery}
        />
        <Button type="submit" icon={Search} busy={test.isPending}>
          Search
        </Button>
      </div>
      {test.data && <Outcome {...test.data} />}
    </Form>
  )
}
