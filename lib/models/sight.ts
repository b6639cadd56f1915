import type { OfferingEntry } from './offering.ts'

const seeingFamilies = [
  /claude-(?!instant|v?2|3-5-haiku)/,
  /nova-(\d+-)?(lite|pro|premier|omni)/,
  /gpt-(4o(?!.*audio)|4\.1|4-turbo|[5-9])/,
  /llama-?(3[.-]2-(11|90)b|4)/,
  /gemma-?[3-9](?!n|[:-](1b|270m))/,
  /gemini|pixtral|llava|vision|vl\b/,
]

/** The largest image of the hungriest family but one, Qwen's, with its framing. */
const mostImageTokens = 16_500
/** That one counts 2,833 tokens, and 5,667 for each of up to eight tiles. */
const mostImageTokensOfMini = 48_200

/** Whether the model takes images, and the most that one can add to a prompt. */
export function sightOf(entry: OfferingEntry) {
  const name = (entry.pricedAs ?? entry.model ?? '').toLowerCase()
  const isKnownToSee = seeingFamilies.some((family) => family.test(name))
  const usualTokens = name.includes('gpt-4o-mini') ? mostImageTokensOfMini : mostImageTokens
  return {
    seesImages: entry.provider !== 'embedded' && (entry.seesImages ?? isKnownToSee),
    imageTokens: entry.imageTokens ?? usualTokens,
  }
}
