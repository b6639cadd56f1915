import './packages.css'
import type { PackageFile } from '../../../lib/skills/packages/schema.ts'
import type { Package, Script } from '../../../lib/skills/schema.ts'
import { Badge, Section } from '../../ui/index.ts'

const languageNames = { javascript: 'JavaScript', shell: 'Shell' }

const argumentsOf = ({ parameters }: Script) =>
  parameters.map(({ name, required }) => (required ? name : `${name} (optional)`)).join(', ')

export function ScriptList({ skill, files }: { skill: Package; files: PackageFile[] }) {
  if (!skill.scripts) return null
  return (
    <Section
      title="Scripts"
      description="Each is a tool that runs in the agent’s sandbox. Compliance rules know it by this name."
    >
      <ul className="boxed-list package-scripts">
        {skill.scripts.map((script) => (
          <li key={script.path}>
            <div className="row">
              <code>{files.find(({ path }) => path === script.path)?.tool ?? script.path}</code>
              <Badge>{languageNames[script.language]}</Badge>
              {script.effect && (
                <Badge>{script.effect === 'reads' ? 'Only reads' : 'Writes'}</Badge>
              )}
            </div>
            {script.description && <p className="small">{script.description}</p>}
            <p className="muted small">Takes {argumentsOf(script) || 'untyped arguments'}.</p>
          </li>
        ))}
      </ul>
    </Section>
  )
}
