import type { Credential, ExpiryCause } from '../../../lib/tools/registry/credentials/schema.ts'
import { Time } from '../../ui/index.ts'

const expiryCauses: Record<ExpiryCause, string> = {
  refused: 'The server no longer accepts it.',
  refresh_failed: 'The server would not renew it.',
  date_passed: 'Its last day has passed.',
}

const day = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' })

/** All that can be said of a stored token. */
export function CredentialStanding({ credential }: { credential: Credential }) {
  const { expiryCause, expiresOn, ownerName, setAt } = credential
  if (expiryCause) return expiryCauses[expiryCause]
  return (
    <span>
      Set <Time at={setAt} />
      {ownerName && ` by ${ownerName}`}.
      {expiresOn && ` It works until ${day.format(new Date(expiresOn))}.`}
    </span>
  )
}
