import type { SkillCosts, SkillVersionCosts } from '../../../lib/money/skill-costs/schema.ts'
import { Badge, Usd } from '../../ui/index.ts'
import { Change } from '../overview/change.tsx'

const Nothing = () => <span className="muted">–</span>

export const UsdOrNothing = ({ amount }: { amount: string | null }) =>
  amount === null ? <Nothing /> : <Usd amount={amount} />

export const SkillBadges = ({ skill }: { skill: SkillCosts }) => (
  <>
    {skill.builtIn && <Badge>Shipped</Badge>}
    {skill.removed && <Badge>Removed</Badge>}
  </>
)

/** How the mean cost per call has moved since the version before. */
export function VersionChange({ version }: { version: SkillVersionCosts | undefined }) {
  const before = version?.previousVersion
  if (!before || before.meanChange === null) return <Nothing />
  return (
    <>
      <Change now={1 + before.meanChange} before={1} />{' '}
      <span className="muted version-base">from v{before.version}</span>
    </>
  )
}
