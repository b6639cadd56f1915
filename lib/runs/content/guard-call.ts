import type { Block, Prompt } from '../../models/index.ts'
import { type Checks, maskValue, redact } from '../../tools/index.ts'
import type { Snapshot } from '../records/snapshot.ts'
import { inputChecksOf } from './checks-of.ts'

function guardBlock(checks: Checks, block: Block): Block {
  switch (block.type) {
    case 'text':
    case 'tool_result':
      return { ...block, text: redact(checks, block.text) }
    case 'image':
      return { ...block, name: redact(checks, block.name) }
    case 'tool_call':
      return { ...block, input: maskValue(checks.mask, block.input) }
    case 'reasoning':
      // It is signed, and the model wrote it from what it was shown.
      return block
  }
}

/**
 * The last thing before any model call of an agent. Masking here, and not where text comes in, covers
 * every way in, and turns that are older than the policy too.
 */
export function guardCall(snapshot: Snapshot, prompt: Prompt) {
  const guardrail = snapshot.contentPolicy?.guardrail ?? undefined
  const checks = inputChecksOf(snapshot)
  if (!checks) return { prompt, guardrail }

  const messages = prompt.messages.map(({ role, content }) => ({
    role,
    content: content.map((block) => guardBlock(checks, block)),
  }))
  return { prompt: { ...prompt, messages }, guardrail }
}

/** For text that is about to be cut, as half of a card's number would no longer be recognised. */
export function redactInput(snapshot: Snapshot, text: string): string {
  const checks = inputChecksOf(snapshot)
  return checks ? redact(checks, text) : text
}
