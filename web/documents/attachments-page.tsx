import { Library, Paperclip } from 'lucide-react'
import { limits } from '../../lib/kernel/limits.ts'
import { ButtonLink, Empty, Page } from '../ui/index.ts'
import { DocumentTable } from './table/document-table.tsx'

export function AttachmentsPage() {
  return (
    <Page
      title="Your attachments"
      description={`Files that you gave to a chat or a skill. Only you can open them, and each is erased after ${limits.attachmentDays} days.`}
      actions={
        <ButtonLink href="/libraries" icon={Library}>
          Libraries
        </ButtonLink>
      }
    >
      <DocumentTable
        mayChange
        whenEmpty={
          <Empty icon={Paperclip} title="No attachments">
            Drop a file on a chat, and it will be listed here.
          </Empty>
        }
      />
    </Page>
  )
}
