import { MessageSquare } from 'lucide-react'
import { useLocation } from 'wouter'
import { useAll } from '../../api/index.ts'
import type { SkillRequest } from '../../chat/skills/skill-request.ts'
import { Button } from '../../ui/index.ts'

/** Opens an operation's form in a new chat, if one of this person's agents offers it. */
export function ChatButton({ skillId }: { skillId: string }) {
  const [, navigate] = useLocation()
  const usable = useAll('GET /api/skills').data?.find(({ id }) => id === skillId)
  if (!usable) return null

  const skillRequest: SkillRequest = { agentId: usable.agentId, name: usable.name, input: {} }
  return (
    <Button icon={MessageSquare} onClick={() => navigate('/', { state: { skillRequest } })}>
      Use in chat
    </Button>
  )
}
