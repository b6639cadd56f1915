import * as z from 'zod'
import { type FieldError, parseInput } from '../../../kernel/index.ts'
import { SkillMd } from '../schema.ts'
import { checkDeclarations, metadataKeys, splitWords, toolsKey } from './declarations.ts'
import { refusal } from './folder.ts'
import { parseFrontmatter, parseYaml, splitSkillMd } from './frontmatter.ts'
import { textOfFile } from './text-of-file.ts'

const Mapping = z.record(z.string(), z.unknown())

/** The format asks for one text, and many published skills have a list. */
const wordsOf = (value: unknown) =>
  typeof value === 'string' ? splitWords(value) : (value ?? undefined)

/** Likewise. The text holds the list as YAML. */
async function listAt(metadata: Record<string, unknown>, key: string) {
  const value = metadata[key]
  const list = typeof value === 'string' ? (await parseYaml(value, key)).value : value
  return list ?? undefined
}

/** YAML reads a bare `30` or `true` as no text, though the author meant one. */
const asText = (value: unknown) =>
  typeof value === 'number' || typeof value === 'boolean' ? String(value) : (value ?? undefined)

const withTextDefaults = (variables: unknown) =>
  Mapping.array()
    .safeParse(variables)
    .data?.map((variable) => ({ ...variable, default: asText(variable.default) })) ?? variables

export function splitSkillMdFile(bytes: Uint8Array) {
  const text = textOfFile(bytes)
  if (text !== undefined) return splitSkillMd(text)
  throw refusal('This is neither a zip nor a SKILL.md in UTF-8. Send one of those.')
}

/** What a SKILL.md says. Keys that mean nothing here are left to the file, which is kept whole. */
export async function readSkillMd(bytes: Uint8Array): Promise<SkillMd> {
  const { yaml, body } = splitSkillMdFile(bytes)
  const frontmatter = Mapping.safeParse((await parseFrontmatter(yaml)).value).data ?? {}
  const metadata = Mapping.safeParse(frontmatter.metadata).data ?? {}

  const skillMd = parseInput(SkillMd, {
    name: asText(frontmatter.name),
    description: asText(frontmatter.description),
    instructions: body,
    variables: withTextDefaults(await listAt(metadata, metadataKeys.variables)),
    egress: wordsOf(metadata[metadataKeys.egress]),
    tools: wordsOf(frontmatter[toolsKey]),
    inputs: await listAt(metadata, metadataKeys.inputs),
  })
  checkDeclarations(skillMd)
  return skillMd
}

const mostPortableDescriptionChars = 1024

/** What works here, and the format does not allow. */
export function* portabilityWarnings({ name, description }: SkillMd): Generator<FieldError> {
  if (!/^[a-z\d]+(-[a-z\d]+)*$/.test(name)) {
    const message = 'Other tools may refuse this name. They take small letters, digits and hyphens.'
    yield { field: 'name', message }
  }
  if (description.length > mostPortableDescriptionChars) {
    const message = 'Other tools may refuse a description of more than 1,024 characters.'
    yield { field: 'description', message }
  }
}
