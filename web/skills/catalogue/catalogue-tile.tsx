import { Globe, SlidersHorizontal, TextCursorInput } from 'lucide-react'
import { Link } from 'wouter'
import type { CatalogueEntry } from '../../../lib/skills/packages/schema.ts'
import { Badge, countOf } from '../../ui/index.ts'
import { SkillIcon } from '../skill-icon.tsx'

export function CatalogueTile({ entry }: { entry: CatalogueEntry }) {
  const { id, name, displayName, description, variables, egress, inputs } = entry
  return (
    <li className="skill-card">
      <SkillIcon kind="package" />
      <div>
        <h3 className="truncate">
          <Link href={`/skills/${id}/configure`}>{displayName}</Link>
        </h3>
        <code className="muted truncate">{name}</code>
      </div>
      <p className="muted small">{description}</p>
      <div className="row">
        <Badge>
          <SlidersHorizontal /> {countOf(variables.length, 'variable')}
        </Badge>
        <Badge>
          <Globe /> {countOf(egress.length, 'domain')}
        </Badge>
        {inputs.length > 0 && (
          <Badge>
            <TextCursorInput /> Form
          </Badge>
        )}
      </div>
    </li>
  )
}
