import type { UsableSkill } from '../../../lib/agents/schema.ts'
import { skillTitle } from './skill-input.ts'

type Findable = Pick<UsableSkill, 'name' | 'displayName' | 'agentName'>

const plain = (text: string) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()

/** Those that have every word, the best first: by the whole name, its start, and then any part. */
export function searchSkills<Each extends Findable>(skills: Each[], search: string): Each[] {
  const wanted = plain(search).trim()
  const words = wanted.split(/\s+/)
  const namesOf = (skill: Each) => [skill.name, skillTitle(skill)].map(plain)
  const hasWords = (text: string) => words.every((word) => text.includes(word))

  const found = [
    ...skills.filter((skill) => namesOf(skill).includes(wanted)),
    ...skills.filter((skill) => namesOf(skill).some((name) => name.startsWith(wanted))),
    ...skills.filter((skill) => hasWords([...namesOf(skill), plain(skill.agentName)].join(' '))),
  ]
  return [...new Set(found)]
}

/** A skill's whole name after a slash, and the text that follows. "/etc/hosts is empty" is none. */
export function readCommand<Each extends Findable>(skills: Each[], draft: string) {
  const [command = '', name = ''] = /^\s*\/(\S+)/.exec(draft) ?? []
  const skill =
    skills.find((each) => each.name === name) ??
    skills.find((each) => each.name.toLowerCase() === name.toLowerCase())
  return skill && { skill, text: draft.slice(command.length).trim() }
}
