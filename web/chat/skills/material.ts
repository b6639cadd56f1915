import type { Operation, Parameter, SkillInput } from '../../../lib/skills/schema.ts'

type Attached = { id: string; name: string }

/** What the composer holds that a skill could work on. */
export type Material = { text: string; attachments: Attached[] }

export type Suit = NonNullable<Operation['suits']>[number]

type Fitting = Pick<Operation, 'id' | 'name' | 'parameters' | 'suits'>

/** The most exact first. A picture suits no skill in particular. */
export function suitsOfFile(name: string): Suit[] {
  if (/\.(png|jpe?g|gif|webp)$/i.test(name)) return []
  if (/\.(csv|tsv|xlsx)$/i.test(name)) return ['table', 'document']
  if (/\.(vtt|srt)$|transcript/i.test(name)) return ['transcript', 'document']
  return ['document']
}

const spokenLine = /^[^:]{1,40}: \S|^[\d:.,]+ --> /

function isTable(lines: string[]) {
  // Prose has a space after its commas.
  return [/\t/, /\|/, /[,;](?! )/].some((separator) => {
    const widths = new Set(
      lines.map((line) => line.replace(/"[^"]*"/g, '').split(separator).length),
    )
    return widths.size === 1 && !widths.has(1)
  })
}

/** Judged by its first lines. It only orders suggestions, so a wrong guess costs little. */
export function suitsOfText(text: string): Suit[] {
  const filled = text.slice(0, 5000).match(/^.*\S.*$/gm) ?? []
  // The last may have been cut.
  const lines = filled.slice(0, text.length > 5000 ? -1 : undefined).slice(0, 12)
  if (lines.length < 3) return ['text']
  if (isTable(lines)) return ['table', 'text']
  const spoken = lines.filter((line) => spokenLine.test(line))
  return spoken.length >= Math.max(3, lines.length / 4) ? ['transcript', 'text'] : ['text']
}

const takesText = ({ type }: Parameter) => type === 'document' || type === 'string'

const needsValue = (parameter: Parameter) =>
  parameter.required && (parameter.default ?? null) === null

/** What a skill works on: the first text that it needs, or failing that, the first that it takes. */
function mainParameterOf(parameters: Parameter[]) {
  const texts = parameters.filter(takesText)
  const needed = texts.filter(needsValue)
  const candidates = needed.length > 0 ? needed : texts
  return candidates.find(({ type }) => type === 'document') ?? candidates[0]
}

const isShipped = ({ id, name }: Fitting) => id === `skl_${name.replaceAll('.', '_')}`

/** A tenant's own skill declares nothing, so its main parameter speaks for it. */
function suitsOfSkill(skill: Fitting): Suit[] {
  if (skill.suits || isShipped(skill)) return skill.suits ?? []
  const main = mainParameterOf(skill.parameters)
  if (!main) return []
  return main.type === 'document' ? ['document', 'text'] : ['text']
}

/** For each kind in turn: the skills that are made for it, and then those that can take it. */
export function suitedSkills<Each extends Fitting>(skills: Each[], wanted: Suit[]): Each[] {
  const suited = wanted.flatMap((suit) => [
    ...skills.filter(({ suits }) => suits?.[0] === suit),
    ...skills.filter((skill) => suitsOfSkill(skill).includes(suit)),
  ])
  return [...new Set(suited)]
}

/** Files fill the document parameters in order. The text fills the main one, or one still needed. */
export function prefill(parameters: Parameter[], { text, attachments }: Material) {
  const documents = parameters.filter(({ type }) => type === 'document')
  const slots = [...new Set([...documents.filter(needsValue), ...documents])]
  const files = attachments.slice(0, slots.length)
  const input: SkillInput = Object.fromEntries(
    files.map(({ id, name }, index) => [slots[index]?.name, { documentId: id, name }]),
  )

  const places = [mainParameterOf(parameters), ...parameters.filter(takesText).filter(needsValue)]
  const place = text ? places.find((each) => each && !Object.hasOwn(input, each.name)) : undefined
  if (place) input[place.name] = place.type === 'document' ? { text } : text

  const rest = { text: place ? '' : text, attachments: attachments.slice(files.length) }
  const lacksNothing = parameters.filter(needsValue).every(({ name }) => Object.hasOwn(input, name))
  return { input, rest, isComplete: lacksNothing && !rest.text && rest.attachments.length === 0 }
}
