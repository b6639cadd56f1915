import type { SkillCosts } from '../../../lib/money/skill-costs/schema.ts'
import { useAll } from '../../api/index.ts'
import { kinds } from '../../skills/wording.ts'

/** The books keep no kind, so a row has one only while the library has its skill. */
export function useKindLabel() {
  const { data: library = [] } = useAll('GET /api/skill-library', { query: {} })
  const labels = new Map(library.map(({ id, kind }) => [id, kinds[kind].label]))
  return ({ versions }: SkillCosts) =>
    [...new Set(versions.flatMap(({ skillId }) => labels.get(skillId) ?? []))].join(' and ')
}
