import './chat.css'
import { useState } from 'react'
import { useLocation, useParams } from 'wouter'
import { ChatView } from './chat-view.tsx'
import { openConversation } from './live/conversation.ts'

export function ChatPage() {
  const { agentSlug, threadId } = useParams<{ agentSlug?: string; threadId?: string }>()
  const [path] = useLocation()
  const [shown, setShown] = useState(() => ({ path, conversation: openConversation(threadId) }))

  if (path !== shown.path) {
    // A new chat that has just been given its thread's address is still the same conversation.
    const isSame = threadId !== undefined && threadId === shown.conversation.threadId()
    setShown({ path, conversation: isSame ? shown.conversation : openConversation(threadId) })
  }

  const { conversation } = shown
  return <ChatView key={conversation.key} {...{ conversation, agentSlug, threadId }} />
}
