import { useState } from 'react'
import type { Entry } from '../../../lib/tools/registry/schema.ts'
import { api, refresh } from '../../api/index.ts'
import { Button, Confirm, Section } from '../../ui/index.ts'
import { ConnectButton } from '../mcp/connect-button.tsx'
import { ConnectionFacts } from '../mcp/connection-facts.tsx'
import { CredentialStanding } from '../registry/credential-standing.tsx'
import { refreshes } from '../registry/refreshes.ts'

/** An MCP server's own token or connection, once it has one. */
export function CredentialSection({ entry }: { entry: Entry & { kind: 'mcp' } }) {
  const [isErasing, setIsErasing] = useState(false)
  if (!entry.credential) return null
  const isOAuth = entry.auth.type === 'oauth'
  const verb = isOAuth ? 'Disconnect' : 'Erase the token'

  async function erase() {
    const held = isOAuth ? 'connection' : 'credential'
    await api(`DELETE /api/registry/:id/${held}`, { params: { id: entry.id } })
    await refresh(...refreshes)
  }

  return (
    <div className="form-sections">
      <Section title="Credential" description="It is encrypted, and cannot be read again.">
        <div className="row publication">
          <p>
            <CredentialStanding credential={entry.credential} />
            {isOAuth && <ConnectionFacts id={entry.id} />}
          </p>
          {isOAuth && <ConnectButton entry={entry} />}
          <Button size="small" onClick={() => setIsErasing(true)}>
            {verb}
          </Button>
        </div>
      </Section>
      {isErasing && (
        <Confirm
          title={`${verb}?`}
          confirmLabel={verb}
          onConfirm={erase}
          onClose={() => setIsErasing(false)}
        >
          Calls to {entry.name} that rely on it fail until it has another.
        </Confirm>
      )}
    </div>
  )
}
