import type { SkillDetail } from '../../../lib/skills/library/schema.ts'
import { GuidanceBody } from '../guidance/guidance-body.tsx'
import { PackageBody } from '../packages/package-body.tsx'
import { OperationBody } from './operation-body.tsx'

/** The sections that say what a version holds, which differ by kind. */
export function SkillBody({ detail }: { detail: SkillDetail }) {
  const { skill } = detail
  switch (skill.kind) {
    case 'operation':
      return <OperationBody skill={skill} />
    case 'guidance':
      return <GuidanceBody skill={skill} />
    case 'package':
      return <PackageBody skill={skill} />
  }
}
