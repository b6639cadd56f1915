import { Braces, type LucideIcon, Plug, SquareTerminal } from 'lucide-react'
import type { EntryKind } from '../../../lib/tools/schema.ts'

type Look = { icon: LucideIcon; label: string; article: string; explanation: string }

export const kinds: Record<EntryKind, Look> = {
  openapi: {
    icon: Braces,
    label: 'API',
    article: 'an API',
    explanation: 'Bring its OpenAPI spec. Each operation becomes a tool of its own.',
  },
  mcp: {
    icon: Plug,
    label: 'MCP server',
    article: 'an MCP server',
    explanation: 'Give its address. Its tools are discovered, and later changes wait for you.',
  },
  command: {
    icon: SquareTerminal,
    label: 'Command-line tool',
    article: 'a command-line tool',
    explanation: 'Give typed arguments to a program that your operator allows. No shell is used.',
  },
}
