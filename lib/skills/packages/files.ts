import { RetinueError } from '../../kernel/index.ts'
import type { Package } from '../schema.ts'
import { type Folder, filesInOrder, isScript } from './format/folder.ts'
import { quoted } from './format/paths.ts'
import { textOfFile } from './format/text-of-file.ts'
import type { PackageFile, PackageFileText } from './schema.ts'
import { scriptToolName } from './scripts/tool-names.ts'

function viewFile(path: string, bytes: Uint8Array): PackageFileText {
  const text = textOfFile(bytes) ?? null
  const kindOfText = isScript(path) ? 'script' : 'text'
  return { path, sizeBytes: bytes.length, kind: text === null ? 'binary' : kindOfText, text }
}

export const listPackageFiles = (skill: Package, folder: Folder): PackageFile[] =>
  filesInOrder(folder).map(([path, bytes]) => {
    const { text: _, ...file } = viewFile(path, bytes)
    const script = skill.scripts?.find((each) => each.path === path)
    return script ? { ...file, tool: scriptToolName(skill, script) } : file
  })

/** Instructions often name a file as `./FORMS.md` that is stored as `forms.md`. */
const looseKey = (path: string) =>
  path
    .replaceAll('\\', '/')
    .replace(/^\.?\//, '')
    .normalize()
    .toLowerCase()

export function requirePackageFile(folder: Folder, path: string): PackageFileText {
  const found = [...folder].find(([stored]) => looseKey(stored) === looseKey(path))
  if (found) return viewFile(...found)
  const detail = `The package has no file ${quoted(path)}. Its instructions may name one that was left out.`
  throw new RetinueError('not_found', detail)
}
