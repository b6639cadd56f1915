import { useEffect, useRef, useState } from 'react'

/** Browsers give a tab about 5 MB. A longer draft lives only as long as the page. */
const mostStoredChars = 200_000

/** Unsent text, which outlasts a reload and a visit to another chat. */
export function useDraft(owner: string) {
  const key = `retinue.draft.${owner}`
  const [draft, setDraft] = useState(() => sessionStorage.getItem(key) ?? '')
  const storedAt = useRef(key)

  useEffect(() => {
    // The key changes when a new chat gets its thread, and the draft moves with it.
    sessionStorage.removeItem(storedAt.current)
    storedAt.current = key
    if (draft && draft.length <= mostStoredChars) sessionStorage.setItem(key, draft)
  }, [key, draft])

  return [draft, setDraft] as const
}
