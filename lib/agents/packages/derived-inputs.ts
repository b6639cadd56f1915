import * as z from 'zod'
import { limits, type TenantId } from '../../kernel/index.ts'
import { isPackage, type Package, Parameter, type Skill, scriptInputs } from '../../skills/index.ts'
import { isDependency, openPinnedTools, pinTools } from '../../tools/index.ts'
import type { StoreDeps } from '../deps.ts'

const Fields = z.object({ properties: z.record(z.string(), z.unknown()) })
const Field = z.object({
  type: z.union([z.string(), z.array(z.string())]).optional(),
  description: z.string().optional(),
  enum: z.array(z.unknown()).optional(),
})

/** An API's JSON body is one argument, whose own fields are what a person would fill in. */
function fieldsOf(inputSchema: unknown): [string, unknown][] {
  const properties = Fields.safeParse(inputSchema).data?.properties ?? {}
  const inBody = Fields.safeParse(properties.body).data?.properties ?? {}
  return [...Object.entries(properties), ...Object.entries(inBody)]
}

/** It is never required: the task may give the value in words, or need another of the tools. */
function inputOf([name, schema]: [string, unknown]): Parameter[] {
  const field = Field.safeParse(schema).data
  const [type, another] = [field?.type ?? []].flat().filter((each) => each !== 'null')
  if (!field || another || name === 'task' || type === 'document') return []

  const values = type === 'string' ? field.enum?.filter((value) => value !== null) : undefined
  const description = field.description?.slice(0, limits.descriptionChars)
  const typed = values?.length ? { type: 'enum', values: [...new Set(values)] } : { type }
  const input = Parameter.safeParse({ name, description, ...typed })
  return input.success ? [input.data] : []
}

async function deriveInputs(deps: StoreDeps, tenantId: TenantId, skill: Package) {
  const pins = await pinTools(deps, tenantId, skill.tools.filter(isDependency))
  const tools = await openPinnedTools(deps, tenantId, pins)
  const ofScripts = scriptInputs(skill)
  const inputs = new Map(ofScripts.map((input) => [input.name, input]))
  for (const input of tools.flatMap(({ inputSchema }) => fieldsOf(inputSchema)).flatMap(inputOf)) {
    if (!inputs.has(input.name)) inputs.set(input.name, input)
  }
  // Any part of so many would be an arbitrary form, so the tools add nothing to it.
  return inputs.size > limits.parametersPerSkill ? ofScripts : [...inputs.values()]
}

/** A package that has no inputs takes its scripts', and the plain fields of its governed tools. */
export async function withDerivedInputs(deps: StoreDeps, tenantId: TenantId, skill: Skill) {
  if (!isPackage(skill) || skill.inputs.length > 0) return skill
  return { ...skill, inputs: await deriveInputs(deps, tenantId, skill) }
}

export const allWithDerivedInputs = (deps: StoreDeps, tenantId: TenantId, skills: Skill[]) =>
  Promise.all(skills.map((skill) => withDerivedInputs(deps, tenantId, skill)))
