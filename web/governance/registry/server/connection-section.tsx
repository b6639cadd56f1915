import type { McpAuth } from '../../../../lib/tools/mcp/schema.ts'
import { Choices, Section, TextField } from '../../../ui/index.ts'
import { type TokenDraft, TokenFields } from '../token-fields.tsx'

const ways = [
  { value: 'none', label: 'None', hint: 'The server is open to anyone.' },
  { value: 'token', label: 'A token', hint: 'Agents use it, unless they are given their own.' },
  { value: 'oauth', label: 'OAuth', hint: 'You connect it next, by signing in at the server.' },
] as const

type Connection = { url: string; auth: McpAuth; credential: TokenDraft }

type Props = {
  /** It has a token already, which holds for this address. */
  hasToken?: boolean
  values: Connection
  change(changes: Partial<Connection>): void
}

export function ServerConnectionSection({ hasToken, values, change }: Props) {
  const { url, auth, credential } = values
  return (
    <Section title="Connection" description="The server must speak MCP over streamable HTTP.">
      <div className="stack">
        <TextField
          name="url"
          label="Address"
          type="url"
          required
          placeholder="https://mcp.example.com/mcp"
          value={url}
          onChange={(typed) => change({ url: typed })}
        />
        <Choices<McpAuth['type']>
          name="auth"
          label="Authentication"
          options={ways}
          value={auth.type}
          onChange={(type) => change({ auth: { type } })}
        />
        {auth.type === 'token' && (
          <>
            <TokenFields
              label={hasToken ? 'New token, to replace the one that is set' : 'Token'}
              isOptional={hasToken}
              value={credential}
              onChange={(typed) => change({ credential: typed })}
            />
            <TextField
              name="auth.header"
              label="Header (optional)"
              spellCheck={false}
              placeholder="Such as X-API-Key"
              hint="Without one, it is sent as a bearer token."
              value={auth.header ?? ''}
              onChange={(header) => change({ auth: { ...auth, header: header || undefined } })}
            />
          </>
        )}
      </div>
    </Section>
  )
}
