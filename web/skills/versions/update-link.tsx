import { ButtonLink } from '../../ui/index.ts'
import { upgradeHref } from '../upgrade-href.ts'

type Pin = { id: string; version: number; latestVersion: number; declinedVersion?: number | null }

/** Prompts for a newer version. Once someone has chosen to stay, it only says so. */
export function UpdateLink({ agentId, pin }: { agentId: string; pin: Pin }) {
  const { id, version, latestVersion, declinedVersion } = pin
  if (version >= latestVersion) return null
  const isDeclined = declinedVersion === latestVersion
  return (
    <ButtonLink
      size="small"
      variant={isDeclined ? 'ghost' : 'secondary'}
      href={upgradeHref(id, agentId, version, latestVersion)}
    >
      {isDeclined ? 'Stays pinned' : 'Update available'}
    </ButtonLink>
  )
}
