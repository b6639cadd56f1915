import type { DryRun } from '../../../lib/tools/compliance/dry-run/schema.ts'
import { Notice } from '../../ui/index.ts'
import { EffectBadge, effects } from './effects.tsx'

const titles = {
  allow: 'It would be allowed',
  ask: 'It would wait for approval',
  deny: 'It would be denied',
}

function partOf({ id, applies, doubt }: DryRun['rules'][number], { rule }: DryRun): string {
  if (id === rule?.id) return 'Decides'
  if (applies) return 'Applies, but is outranked'
  return doubt ? `Does not apply: ${doubt}` : 'Its conditions are not met'
}

export function DryRunResult({ result }: { result: DryRun }) {
  return (
    <>
      <Notice tone={effects[result.effect].tone} title={titles[result.effect]}>
        {result.reason}
      </Notice>
      {result.rules.length > 0 && (
        <ol className="boxed-list" aria-label="Rules for this tool">
          {result.rules.map((rule) => (
            <li key={rule.id} className="rule-row">
              <EffectBadge effect={rule.effect} />
              <div>
                {rule.name}
                <p className="muted small">{partOf(rule, result)}</p>
              </div>
            </li>
          ))}
        </ol>
      )}
    </>
  )
}
