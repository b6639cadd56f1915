import { guardAnswer, keepToSources, type Operation, readOutput } from '../../../skills/index.ts'
import { stepsOf } from '../../records/step.ts'
import { inputOf, taskOf } from '../../records/task.ts'
import type { Journal } from '../journal.ts'

const sourcesRemoved =
  'The model cited sources, links or quotations that are not in the material, and they were removed. Treat what rested on them as unverified.'

/**
 * What the tools returned, and the prompt less its short texts, since a model will also pass the
 * question off as a title.
 */
function materialOf({ steps }: Journal, { parameters }: Operation): string {
  const { given = {} } = inputOf(steps) ?? {}
  let material = taskOf(steps)
  for (const { name, type } of parameters) {
    if (type === 'string') material = material.replace(String(given[name] ?? ''), '')
  }
  // A refusal quotes the address that the model made up.
  const found = stepsOf(steps, 'result').filter(({ result }) => !result.isError)
  const returned = found.flatMap(({ result, sources = [] }) => [
    result.text,
    ...sources.map(({ title, url }) => `${title} ${url}`),
  ])
  return [material, ...returned].join('\n')
}

/** The output that an operation's reply gives, or the fault to tell the model. */
export function checkAnswer(
  journal: Journal,
  skill: Operation,
  { text, isCut }: { text: string; isCut: boolean },
): { output: unknown } | { fault: string } {
  const reading = readOutput(skill.output, text, { isCut })
  if ('fault' in reading) return reading

  const output = guardAnswer(skill, reading.value)
  // Code cannot read what an image says.
  const hasImage = inputOf(journal.steps)?.attachments?.some(({ kind }) => kind === 'image')
  if (!skill.wantsWebSearch || hasImage) return { output }

  const kept = keepToSources(skill.output, output, materialOf(journal, skill))
  if ('fault' in kept) return kept
  const { notices = [] } = journal.run.notes
  if (kept.removed > 0) journal.note({ notices: [...notices, sourcesRemoved] })
  return { output: kept.value }
}
