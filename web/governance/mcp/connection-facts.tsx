import { useApi } from '../../api/index.ts'

/** Who gave an entry's OAuth tokens, and for what. */
export function ConnectionFacts({ id }: { id: string }) {
  const { data } = useApi('GET /api/registry/:id/connection', { params: { id } })
  if (!data?.issuer) return null
  return (
    <span className="field-hint">
      Connected through {new URL(data.issuer).host}.
      {data.scope && ` Scopes: ${data.scope.split(' ').join(', ')}.`}
    </span>
  )
}
