import { FolderOpen } from 'lucide-react'
import { useEffect, useState } from 'react'
import { useApi } from '../api/index.ts'
import { FileDownloads } from '../runs/files/file-downloads.tsx'
import { Button, countOf, Dialog, Loaded } from '../ui/index.ts'

/** `revision` changes whenever there may be new files. With none, there is no button. */
export function ThreadFiles({ threadId: id, revision }: { threadId: string; revision: string }) {
  const [isOpen, setIsOpen] = useState(false)
  const files = useApi('GET /api/threads/:id/files', { params: { id } })
  const { refetch } = files
  const [firstRevision] = useState(revision)
  useEffect(() => {
    if (isOpen || revision !== firstRevision) void refetch()
  }, [isOpen, revision, firstRevision, refetch])

  const count = files.data?.items.length ?? 0
  return (
    <>
      {(count > 0 || files.error) && (
        <Button size="small" variant="ghost" icon={FolderOpen} onClick={() => setIsOpen(true)}>
          {count > 0 ? countOf(count, 'file') : 'Files'}
        </Button>
      )}
      {isOpen && (
        <Dialog
          title="Files"
          description="What agents have written in this chat. Choose one to download it."
          onClose={() => setIsOpen(false)}
        >
          <Loaded query={files}>
            {({ items }) => (
              <div className="thread-files">
                <FileDownloads holder={{ kind: 'thread', id }} files={items} />
              </div>
            )}
          </Loaded>
        </Dialog>
      )}
    </>
  )
}
