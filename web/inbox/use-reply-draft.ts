import { useDraft } from '../chat/composer/use-draft.ts'

export type ReplyDraft = ReturnType<typeof useReplyDraft>

/** What someone has typed about a request. It outlasts errors, reloads and the request closing. */
export function useReplyDraft(requestId: string) {
  const [edit, setEdit] = useDraft(`${requestId}.edit`)
  const [words, setWords] = useDraft(`${requestId}.words`)
  function clear() {
    setEdit('')
    setWords('')
  }
  return { edit, setEdit, words, setWords, clear }
}
