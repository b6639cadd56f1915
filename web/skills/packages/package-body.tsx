import { Download } from 'lucide-react'
import type { Package } from '../../../lib/skills/schema.ts'
import { download, useApi } from '../../api/index.ts'
import { Button, Loaded, Section } from '../../ui/index.ts'
import { DeclaredInputs, DeclaredReach, DeclaredVariables } from './declarations.tsx'
import { FileBrowser } from './file-browser.tsx'
import { PackageText } from './package-text.tsx'
import { ScriptList } from './script-list.tsx'
import { effects } from './wording.ts'

export function PackageBody({ skill }: { skill: Package }) {
  const which = { params: { id: skill.id }, query: { version: skill.version } }
  const contents = useApi('GET /api/skills/:id/package', which)
  const hasScripts = contents.data?.files.some(({ kind }) => kind === 'script')
  const exportIt = (
    <Button
      size="small"
      icon={Download}
      onClick={() => download('GET /api/skills/:id/export', which)}
    >
      Export as a zip
    </Button>
  )

  return (
    <>
      <Section
        title="Instructions"
        description="A model sees only the name and description until it loads the package."
      >
        <Loaded query={contents}>
          {({ instructions }) =>
            instructions ? (
              <PackageText text={instructions} />
            ) : (
              <p className="muted">It has none.</p>
            )
          }
        </Loaded>
      </Section>
      {contents.data && (
        <Section
          title="Files"
          description={`A model reads one when it needs it. ${hasScripts ? effects.scripts : ''}`}
          actions={exportIt}
        >
          <FileBrowser skill={skill} files={contents.data.files} />
        </Section>
      )}
      {contents.data && <ScriptList skill={skill} files={contents.data.files} />}
      <DeclaredVariables skill={skill} />
      <DeclaredInputs skill={skill} />
      <DeclaredReach skill={skill} />
    </>
  )
}
