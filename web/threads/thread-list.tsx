import './threads.css'
import { Fragment, useRef, useState } from 'react'
import { type Item, usePaged } from '../api/index.ts'
import { Loaded, LoadMore, SearchField, useSettled, useShortcut } from '../ui/index.ts'
import { ageGroup } from './age-group.ts'
import { ThreadRow } from './thread-row.tsx'

function Rows({ threads }: { threads: Item<'GET /api/threads'>[] }) {
  const groups = threads.map(({ updatedAt }) => ageGroup(updatedAt))
  return threads.map((thread, index) => (
    <Fragment key={thread.id}>
      {groups[index] !== groups[index - 1] && <h2>{groups[index]}</h2>}
      <ThreadRow thread={thread} />
    </Fragment>
  ))
}

export function ThreadList() {
  const [search, setSearch] = useState('')
  const field = useRef<HTMLInputElement>(null)
  const q = useSettled(search.trim())
  const threads = usePaged('GET /api/threads', { query: { q }, options: { keepPrevious: true } })
  useShortcut({ key: 'k' }, () => field.current?.select())

  const nothing = q ? `No chat found for “${q}”.` : 'Your chats will appear here.'
  return (
    <nav className="threads" aria-label="Chats">
      <SearchField
        ref={field}
        label="Search chats"
        maxLength={200}
        value={search}
        onChange={setSearch}
      />
      <div className="thread-rows">
        <Loaded query={threads}>
          {(all) => {
            // A thread has no title until a message has been accepted in it.
            const begun = all.filter(({ titleSource }) => titleSource !== 'none')
            return begun.length > 0 ? <Rows threads={begun} /> : <p role="status">{nothing}</p>
          }}
        </Loaded>
        <LoadMore query={threads} label={q ? 'Search older chats' : 'Show older chats'} />
      </div>
    </nav>
  )
}
