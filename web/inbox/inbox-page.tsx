import './inbox.css'
import { Page } from '../ui/index.ts'
import { MailChoice } from './mail-choice.tsx'
import { NotificationList } from './notification-list.tsx'
import { RequestList } from './request-list.tsx'

export function InboxPage() {
  return (
    <Page title="Inbox" actions={<MailChoice />}>
      <RequestList />
      <NotificationList />
    </Page>
  )
}
