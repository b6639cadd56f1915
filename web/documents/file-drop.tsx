import './documents.css'
import { Upload } from 'lucide-react'
import { chooseFiles, type FileChoice } from './choose-files.ts'
import { useFileDrop } from './use-file-drop.ts'

type Props = FileChoice & { label?: string; hint?: string }

/** A place to drop files, which is also a button that chooses them. */
export function FileDrop({ label, hint, ...choice }: Props) {
  const { multiple, onFiles } = choice
  const drop = useFileDrop((files) => onFiles(multiple ? files : files.slice(0, 1)))
  return (
    <button type="button" className="file-drop" {...drop} onClick={() => chooseFiles(choice)}>
      <Upload />
      <strong>
        {label ??
          (multiple ? 'Drop files here, or choose them' : 'Drop a file here, or choose one')}
      </strong>
      {hint && <span className="muted small">{hint}</span>}
    </button>
  )
}
