import type { GuidanceShare, TitledSkill } from '../money/index.ts'
import { estimateInputTokens, estimateSystemTokens } from './input-tokens.ts'
import { promptTokensOf, type TokenRates } from './price.ts'
import type { Usage } from './provider.ts'
import type { Prompt } from './schema.ts'

const million = 1_000_000n

/** A guidance skill, with its text as the system prompt has it. */
export type GuidanceSection = { skill: TitledSkill; text: string }

type Call = { modelId: string; prompt: Prompt; guidance?: GuidanceSection[] }
type Span = { from: number; to: number }

/** A cache holds the start of a prompt: first comes what was read from it, then what was written. */
function costOfSpan({ from, to }: Span, usage: Usage, rates: TokenRates) {
  let cost = 0n
  let start = 0
  for (const kind of ['cacheRead', 'cacheWrite', 'input'] as const) {
    const end = start + usage[kind]
    const tokens = Math.max(0, Math.min(to, end) - Math.max(from, start))
    cost += BigInt(tokens) * rates[kind]
    start = end
  }
  // Rounded down, so that the shares never come to more than the prompt cost.
  return cost / million
}

/**
 * Providers count a prompt as a whole, so each section gets the part of that count that it has of
 * our estimate, at the prices of its place in the prompt.
 */
export function guidanceShares(call: Call, usage: Usage, rates: TokenRates): GuidanceShare[] {
  const { modelId, prompt, guidance = [] } = call
  const counted = promptTokensOf(usage)
  if (guidance.length === 0 || counted === 0) return []

  const estimated = estimateInputTokens(modelId, prompt)
  const tokensBefore = estimateSystemTokens(prompt)
  const placeOf = (index: number) => Math.floor((tokensBefore(index) * counted) / estimated)

  // Sections that are booked as one skill, as a person's own are, have one share.
  const shares = new Map<string, GuidanceShare>()
  let end = 0
  for (const { skill, text } of guidance) {
    const start = prompt.system.indexOf(text, end)
    // A run's summaries have a system prompt of their own.
    if (start === -1) continue
    end = start + text.length
    const span = { from: placeOf(start), to: placeOf(end) }
    const share = shares.get(skill.id) ?? { skill, tokens: 0, amount: 0n }
    share.tokens += span.to - span.from
    share.amount += costOfSpan(span, usage, rates)
    shares.set(skill.id, share)
  }
  return [...shares.values()]
}
