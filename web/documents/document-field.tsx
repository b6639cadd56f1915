import './documents.css'
import { Library, Paperclip, X } from 'lucide-react'
import { lazy, type ReactNode, Suspense, useEffect, useId, useRef, useState } from 'react'
import { useApi } from '../api/index.ts'
import { Button, IconButton, useFault } from '../ui/index.ts'
import { chooseFiles } from './choose-files.ts'
import { FileChip } from './file-chip.tsx'
import { formatSize } from './format-size.ts'
import { UploadChip } from './uploads/upload-chip.tsx'
import { isPending, useUploads } from './uploads/use-uploads.ts'
import { useFileDrop } from './use-file-drop.ts'

const DocumentPicker = lazy(async () => ({
  default: (await import('./document-picker.tsx')).DocumentPicker,
}))

type Chosen = { documentId: string; name?: string }
export type DocumentValue = { text: string } | Chosen | undefined

type Props = {
  label: string
  value: DocumentValue
  onChange(value: DocumentValue): void
  /** The field's path in the request body, by which the server's faults find it. */
  name?: string
  hint?: ReactNode
  error?: string
  required?: boolean
  /** For an agent that reads no documents. */
  isTextOnly?: boolean
}

function ChosenDocument({ chosen, onRemove }: { chosen: Chosen; onRemove(): void }) {
  const { data, error } = useApi('GET /api/documents/:id', { params: { id: chosen.documentId } })
  const name = data?.name ?? chosen.name ?? 'Document'
  const note = data && formatSize(data.sizeBytes)
  return (
    <FileChip name={name} note={note} error={error?.message ?? data?.error?.detail}>
      <IconButton icon={X} label={`Remove ${name}`} size="small" onClick={onRemove} />
    </FileChip>
  )
}

/** A document: pasted as text, uploaded, or picked from a library or one's own attachments. */
export function DocumentField(props: Props) {
  const { label, value, name = '', hint, required, isTextOnly } = props
  const id = useId()
  const field = useRef<HTMLTextAreaElement>(null)
  const [isPicking, setIsPicking] = useState(false)
  const fault = useFault(name) ?? props.error
  const note = fault ?? hint

  // An upload ends long after it began, and the form's other fields may have changed by then.
  const latest = useRef(props)
  useEffect(() => {
    latest.current = props
  })
  const choose = ({ id, name }: { id: string; name: string }) =>
    latest.current.onChange({ documentId: id, name })

  const { uploads, add, remove } = useUploads({ handOver: { when: 'ready', to: choose } })
  function onFiles(files: File[]) {
    uploads.forEach(remove)
    props.onChange(value && 'text' in value ? value : undefined)
    add(files.slice(0, 1))
  }
  const drop = useFileDrop(isTextOnly ? undefined : onFiles)

  const isWaiting = uploads.some(isPending)
  useEffect(() => {
    field.current?.setCustomValidity(isWaiting ? 'Wait until the file has been read.' : '')
  })

  return (
    <div className="field document-field" {...drop}>
      <label htmlFor={id} className="field-label">
        {label}
      </label>
      {value && 'documentId' in value ? (
        <ChosenDocument chosen={value} onRemove={() => props.onChange(undefined)} />
      ) : (
        <>
          <textarea
            ref={field}
            id={id}
            name={name}
            className="control"
            dir="auto"
            required={required}
            placeholder={isTextOnly ? 'Paste the text here' : 'Paste the text here, or drop a file'}
            aria-invalid={fault ? true : undefined}
            aria-describedby={note ? `${id}-note` : undefined}
            value={value?.text ?? ''}
            onChange={({ target }) =>
              props.onChange(target.value ? { text: target.value } : undefined)
            }
          />
          {uploads.map((upload) => (
            <UploadChip key={upload.key} upload={upload} onRemove={() => remove(upload)} />
          ))}
          {!isTextOnly && (
            <div className="row">
              <Button size="small" icon={Paperclip} onClick={() => chooseFiles({ onFiles })}>
                Upload a file
              </Button>
              <Button size="small" icon={Library} onClick={() => setIsPicking(true)}>
                Pick from a library
              </Button>
            </div>
          )}
        </>
      )}
      {note && (
        <p id={`${id}-note`} className={fault ? 'field-fault' : 'field-hint'}>
          {note}
        </p>
      )}
      {isPicking && (
        <Suspense>
          <DocumentPicker
            onClose={() => setIsPicking(false)}
            onPick={(document) => {
              uploads.forEach(remove)
              choose(document)
              setIsPicking(false)
            }}
          />
        </Suspense>
      )}
    </div>
  )
}
