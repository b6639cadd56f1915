import type { Entry } from '../../../lib/tools/registry/schema.ts'
import { useAddress } from '../../costs/address.ts'
import { ButtonLink, countOf, Notice } from '../../ui/index.ts'
import { ConnectButton } from '../mcp/connect-button.tsx'
import { CredentialStanding } from '../registry/credential-standing.tsx'
import { lacksCredential } from '../registry/entry-badges.tsx'

/** What needs attention, each with the way to put it right. */
export function EntryStanding({ entry }: { entry: Entry }) {
  const { params, hrefWith } = useAddress()
  if (entry.kind !== 'mcp') return null
  const { credential, checkError, pendingCount } = entry
  const isExpired = credential?.status === 'expired'

  const linkTo = (tab: string, label: string) =>
    params.tab !== tab && (
      <ButtonLink size="small" href={hrefWith({ tab })}>
        {label}
      </ButtonLink>
    )
  const signIn =
    entry.auth.type === 'oauth' ? (
      <ConnectButton entry={entry} />
    ) : (
      linkTo('settings', 'Give a token')
    )

  return (
    <>
      {lacksCredential(entry) && (
        <Notice tone="warning" title="It is not connected" action={signIn}>
          Its tools cannot be listed until Retinue can sign in to the server.
        </Notice>
      )}
      {isExpired && (
        <Notice tone="danger" title="Its credential has expired" action={signIn}>
          <CredentialStanding credential={credential} /> Calls that rely on it fail.
        </Notice>
      )}
      {checkError && !isExpired && !lacksCredential(entry) && (
        <Notice tone="danger" title="Its tools could not be checked">
          {checkError}
        </Notice>
      )}
      {pendingCount > 0 && params.tab !== 'changes' && (
        <Notice
          tone="warning"
          title={`The server has made ${countOf(pendingCount, 'change')}`}
          action={linkTo('changes', 'Review')}
        >
          Agents cannot use a new or changed tool until you have reviewed it.
        </Notice>
      )}
    </>
  )
}
