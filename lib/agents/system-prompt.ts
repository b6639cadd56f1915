import { guidanceSectionsOf } from '../skills/index.ts'
import type { DeployedAgent } from './schema.ts'
import { preambleOf } from './shipped/index.ts'

/** It holds no date, person or thread, so every turn of a version shares one cached prefix. */
export function systemPromptOf({ slug, definition }: DeployedAgent): string {
  const identity = `You are ${definition.name}. ${definition.description}`
  const guidance = guidanceSectionsOf(definition.skills).map(({ text }) => text)
  return [identity, preambleOf(slug), definition.instructions, ...guidance]
    .map((part) => part.trim())
    .filter(Boolean)
    .join('\n\n')
}
