import { Link } from 'wouter'
import type { SkillUser } from '../../../lib/agents/pins/schema.ts'
import type { SkillHead, SkillVersion } from '../../../lib/skills/library/schema.ts'
import { Badge, ButtonLink, Time } from '../../ui/index.ts'
import { upgradeHref } from '../upgrade-href.ts'

type Props = { head: SkillHead; entry: SkillVersion; users: SkillUser[] }

export function VersionRow({ head: { id, latestVersion }, entry, users }: Props) {
  const { version, note, authorName, createdAt } = entry
  const pinning = users.filter((user) =>
    [user.deployedVersion, user.draftVersion].includes(version),
  )
  // From the latest version, the only way is back.
  const target = version < latestVersion ? latestVersion : Math.max(1, version - 1)
  return (
    <li className="version-row">
      <div>
        <div className="row">
          <strong>Version {version}</strong>
          {version === latestVersion && <Badge tone="accent">Latest</Badge>}
          {createdAt && (
            <span className="muted small">
              <Time at={createdAt} />
              {authorName && ` by ${authorName}`}
            </span>
          )}
        </div>
        {note && <p>{note}</p>}
        {pinning.length > 0 && (
          <p className="row small">
            <span className="muted">Pinned by</span>
            {pinning.map((user) => (
              <Link key={user.id} href={upgradeHref(id, user.id, version, target)}>
                {user.name} ({user.deployedVersion === version ? 'live' : 'draft'})
              </Link>
            ))}
          </p>
        )}
      </div>
      {version > 1 && (
        <ButtonLink size="small" href={`/skills/${id}/upgrade?from=${version - 1}&to=${version}`}>
          What changed<span className="visually-hidden"> in version {version}</span>
        </ButtonLink>
      )}
    </li>
  )
}
