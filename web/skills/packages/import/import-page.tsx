import '../packages.css'
import { Link } from 'wouter'
import { limits } from '../../../../lib/kernel/limits.ts'
import type { SavedSkill } from '../../../../lib/skills/library/schema.ts'
import { FileDrop } from '../../../documents/file-drop.tsx'
import { formatSize } from '../../../documents/format-size.ts'
import { Badge, ButtonLink, Page, Spinner } from '../../../ui/index.ts'
import { effects } from '../wording.ts'
import { type Import, useImports } from './use-imports.ts'

function describe({ changed, version }: SavedSkill) {
  if (!changed) return `Nothing has changed since version ${version}.`
  if (version === 1) return 'Added to the library.'
  return `Saved as version ${version}. Agents keep the version that they have, until they are updated.`
}

function ImportRow({ fileName, saved, refusal }: Omit<Import, 'key'>) {
  if (!saved) {
    return (
      <li className="package-import">
        <div>
          <strong>{fileName}</strong>
          <p className={refusal ? 'field-fault' : 'muted small'}>{refusal ?? 'Importing…'}</p>
        </div>
        {refusal ? <Badge tone="danger">Refused</Badge> : <Spinner />}
      </li>
    )
  }
  return (
    <li className="package-import">
      <div>
        <strong>
          <Link href={`/skills/${saved.id}`}>{saved.name}</Link>
        </strong>
        <p className="small">{describe(saved)}</p>
        {saved.warnings.map(({ message }) => (
          <p key={message} className="muted small">
            {message}
          </p>
        ))}
      </div>
      <ButtonLink size="small" href={`/skills/${saved.id}/configure`}>
        Create an agent
      </ButtonLink>
    </li>
  )
}

export function ImportPage() {
  const { imports, add } = useImports()
  return (
    <Page
      title="Import a package"
      description="A skill in the Agent Skills format. Importing a name again makes its next version."
      back={{ href: '/skills', label: 'Skills' }}
    >
      <FileDrop
        multiple
        accept=".md,.zip,.skill"
        hint={`A SKILL.md, or a zip of its folder, of up to ${formatSize(limits.packageBytes)}`}
        onFiles={add}
      />
      <div aria-live="polite">
        {imports.length > 0 && (
          <ul className="boxed-list" aria-label="Imports">
            {imports.map(({ key, ...each }) => (
              <ImportRow key={key} {...each} />
            ))}
          </ul>
        )}
      </div>
      <p className="muted small">
        An agent follows a package’s instructions, so read those of one that others wrote before you
        use it. {effects.scripts}
      </p>
    </Page>
  )
}
