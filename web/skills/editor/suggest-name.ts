import { SkillName } from '../../../lib/skills/schema.ts'

const wordsOf = (text: string) =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? []

/** "Review a contract" becomes `review.a_contract`, and under an agent `legal.review_a_contract`. */
export function suggestName(title: string, agentSlug?: string): string {
  const words = wordsOf(title)
  const namespace = agentSlug ? wordsOf(agentSlug).join('_') : words.shift()
  const dot = agentSlug || words.length > 0 ? '.' : ''
  const name = `${namespace ?? ''}${dot}${words.join('_')}`.replace(/^[^a-z]+/, '')
  return name.slice(0, SkillName.maxLength ?? undefined)
}
