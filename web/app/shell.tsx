import './shell.css'
import { PanelLeft, SquarePen } from 'lucide-react'
import { type MouseEvent, type ReactNode, useEffect, useRef } from 'react'
import { useLocation } from 'wouter'
import { useInboxCount } from '../inbox/use-inbox-count.ts'
import { IconButton } from '../ui/index.ts'
import { useSession } from './session.ts'
import { Sidebar } from './sidebar.tsx'

function closeAfterLink(event: MouseEvent<HTMLElement>) {
  if ((event.target as Element).closest('a')) event.currentTarget.hidePopover()
}

export function Shell({ children }: { children: ReactNode }) {
  const { tenant } = useSession()
  const [here, navigate] = useLocation()
  const inboxCount = useInboxCount()
  const main = useRef<HTMLElement>(null)

  useEffect(() => {
    if (here) main.current?.scrollTo(0, 0)
  }, [here])

  return (
    <div className="shell">
      <a className="skip-link button" data-variant="primary" href="#main">
        Skip to the content
      </a>
      <header className="top-bar">
        <IconButton
          icon={PanelLeft}
          label="Open the sidebar"
          popoverTarget="sidebar"
          data-has-news={inboxCount > 0 || undefined}
        />
        <strong className="truncate">{tenant.name}</strong>
        <IconButton icon={SquarePen} label="New chat" onClick={() => navigate('/')} />
      </header>
      {/* A drawer on a phone. On a wide screen the stylesheet shows it although it is closed. */}
      <aside id="sidebar" className="sidebar" popover="auto" onClickCapture={closeAfterLink}>
        <Sidebar inboxCount={inboxCount} />
      </aside>
      <main id="main" ref={main} tabIndex={-1}>
        {children}
      </main>
    </div>
  )
}
