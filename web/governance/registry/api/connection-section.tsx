import type { ApiAuth } from '../../../../lib/tools/openapi/schema.ts'
import { Section, Select, TextField } from '../../../ui/index.ts'

const ways = [
  { value: 'none', label: 'None' },
  { value: 'bearer', label: 'A bearer token' },
  { value: 'header', label: 'A key in a header' },
  { value: 'query', label: 'A key in the query' },
  { value: 'basic', label: 'A user name and password' },
] as const

const blankAuth = (type: ApiAuth['type']): ApiAuth =>
  type === 'header' || type === 'query' ? { type, name: '' } : { type }

type Connection = { baseUrl: string; auth: ApiAuth }

type Props = { values: Connection; change(changes: Partial<Connection>): void }

export function ApiConnectionSection({ values: { baseUrl, auth }, change }: Props) {
  return (
    <Section
      title="Connection"
      description="Its host joins the egress list of each agent that is granted one of its tools."
    >
      <div className="stack">
        <TextField
          name="baseUrl"
          label="Base URL"
          type="url"
          required
          placeholder="https://api.example.com/v1"
          value={baseUrl}
          onChange={(typed) => change({ baseUrl: typed })}
        />
        <Select
          name="auth"
          label="Authentication"
          hint={auth.type !== 'none' && 'Each agent is given its own token, on its own page.'}
          options={ways}
          value={auth.type}
          onChange={(type) => change({ auth: blankAuth(type) })}
        />
        {(auth.type === 'header' || auth.type === 'query') && (
          <div className="columns">
            <TextField
              name="auth.name"
              label={auth.type === 'header' ? 'Header' : 'Query parameter'}
              required
              spellCheck={false}
              placeholder={auth.type === 'header' ? 'X-API-Key' : 'api_key'}
              value={auth.name}
              onChange={(name) => change({ auth: { ...auth, name } })}
            />
            {auth.type === 'header' && (
              <TextField
                name="auth.prefix"
                label="Word before the key (optional)"
                spellCheck={false}
                placeholder="Such as Token"
                value={auth.prefix ?? ''}
                onChange={(prefix) => change({ auth: { ...auth, prefix: prefix || undefined } })}
              />
            )}
          </div>
        )}
      </div>
    </Section>
  )
}
