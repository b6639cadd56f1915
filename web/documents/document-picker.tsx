import { FileText } from 'lucide-react'
import { useState } from 'react'
import type { DocumentView, LibraryView } from '../../lib/knowledge/schema.ts'
import { useAll } from '../api/index.ts'
import { Dialog, Empty, Loaded, LoadMore, SearchField, Select } from '../ui/index.ts'
import { FileIcon } from './file-chip.tsx'
import { formatSize } from './format-size.ts'
import { useDocuments } from './use-documents.ts'

type Props = { onPick(document: DocumentView): void; onClose(): void }

function noteOf({ status, sizeBytes }: DocumentView) {
  if (status === 'ready') return formatSize(sizeBytes)
  return status === 'failed' ? 'Unreadable' : 'Reading…'
}

function Shelves({ libraries, onPick }: Pick<Props, 'onPick'> & { libraries: LibraryView[] }) {
  const [libraryId, setLibraryId] = useState(libraries[0]?.id ?? '')
  const [words, setWords] = useState('')
  const documents = useDocuments(libraryId || undefined)
  const places = [
    ...libraries.map(({ id, name }) => ({ value: id, label: name })),
    { value: '', label: 'Your attachments' },
  ]
  const matches = ({ name }: DocumentView) => name.toLowerCase().includes(words.toLowerCase())

  return (
    <>
      <div className="columns">
        <Select
          name="library"
          label="Library"
          hideLabel
          options={places}
          value={libraryId}
          onChange={setLibraryId}
        />
        <SearchField label="Filter by name" value={words} onChange={setWords} />
      </div>
      <Loaded query={documents}>
        {(all) =>
          all.some(matches) ? (
            <ul>
              {all.filter(matches).map((document) => (
                <li key={document.id}>
                  <button
                    type="button"
                    className="document-choice"
                    disabled={document.status !== 'ready'}
                    onClick={() => onPick(document)}
                  >
                    <FileIcon name={document.name} />
                    <bdi className="truncate">{document.name}</bdi>
                    <span className="muted small">{noteOf(document)}</span>
                  </button>
                </li>
              ))}
            </ul>
          ) : (
            <Empty icon={FileText} title={words ? 'No name matches' : 'No documents here'} />
          )
        }
      </Loaded>
      <LoadMore query={documents} label="Show older documents" />
    </>
  )
}

export function DocumentPicker({ onPick, onClose }: Props) {
  const libraries = useAll('GET /api/libraries')
  return (
    <Dialog title="Pick a document" onClose={onClose}>
      <Loaded query={libraries}>{(all) => <Shelves libraries={all} onPick={onPick} />}</Loaded>
    </Dialog>
  )
}
