import './packages.css'
import { File, FileCode, FileText } from 'lucide-react'
import { useState } from 'react'
import type { PackageFile, PackageFileText } from '../../../lib/skills/packages/schema.ts'
import type { Package } from '../../../lib/skills/schema.ts'
import { useApi } from '../../api/index.ts'
import { formatSize } from '../../documents/format-size.ts'
import { Badge, Dialog, Loaded, Notice } from '../../ui/index.ts'
import { SkillText } from '../trial/skill-text.tsx'
import { PackageText } from './package-text.tsx'

const icons = { text: FileText, script: FileCode, binary: File }

/** A browser lays out a longer text too slowly. */
const mostShownChars = 200_000

function FileContent({ file: { path, text } }: { file: PackageFileText }) {
  if (text === null) {
    return <Notice>This is a binary file, which agents cannot read. The export has it.</Notice>
  }
  const shown = text.slice(0, mostShownChars) || 'The file is empty.'
  // Frontmatter would be taken for a heading.
  const isProse = path.endsWith('.md') && !text.startsWith('---')
  return (
    <div className="stack">
      {text.length > mostShownChars && (
        <Notice>This is only its start. Agents read all of it, and the export has it.</Notice>
      )}
      {isProse ? <PackageText text={shown} /> : <SkillText>{shown}</SkillText>}
    </div>
  )
}

function FileDialog(props: { skill: Package; file: PackageFile; onClose(): void }) {
  const { id, version } = props.skill
  const { path, sizeBytes } = props.file
  const file = useApi('GET /api/skills/:id/package/file', {
    params: { id },
    query: { path, version },
  })
  return (
    <Dialog wide title={path} description={formatSize(sizeBytes)} onClose={props.onClose}>
      <Loaded query={file}>{(loaded) => <FileContent file={loaded} />}</Loaded>
    </Dialog>
  )
}

export function FileBrowser({ skill, files }: { skill: Package; files: PackageFile[] }) {
  const [open, setOpen] = useState<PackageFile>()
  return (
    <>
      <ul className="boxed-list package-files">
        {files.map((file) => {
          const Icon = icons[file.kind]
          return (
            <li key={file.path}>
              <Icon />
              <button type="button" onClick={() => setOpen(file)}>
                {file.path}
              </button>
              {file.tool && <Badge>Tool</Badge>}
              <span className="muted small">{formatSize(file.sizeBytes)}</span>
            </li>
          )
        })}
      </ul>
      {open && <FileDialog skill={skill} file={open} onClose={() => setOpen(undefined)} />}
    </>
  )
}
