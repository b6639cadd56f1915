import * as z from 'zod'
import { limits } from '../../kernel/limits.ts'
import { Name } from '../../kernel/schema.ts'
import { VersionNote } from '../library/schema.ts'
import { Package } from '../schema.ts'

/** All that Retinue reads from a SKILL.md. */
export const SkillMd = Package.pick({
  name: true,
  description: true,
  variables: true,
  egress: true,
  tools: true,
  inputs: true,
}).extend({ instructions: z.string().max(limits.packageInstructionChars) })
export type SkillMd = z.infer<typeof SkillMd>

const { variables, egress, tools, inputs } = SkillMd.shape

/** What is left out stays as it is. */
export const EditPackageInput = z
  .object({
    displayName: Name.nullable(),
    description: SkillMd.shape.description,
    instructions: SkillMd.shape.instructions,
    variables: variables.unwrap(),
    egress: egress.unwrap(),
    tools: tools.unwrap(),
    inputs: inputs.unwrap(),
    note: VersionNote,
    basedOn: z.int().positive().describe('Refused unless it is still the latest version.'),
  })
  .partial()
export type EditPackageInput = z.infer<typeof EditPackageInput>

export const PackageFile = z.object({
  path: z.string(),
  sizeBytes: z.int(),
  kind: z.enum(['text', 'script', 'binary']),
  tool: z.string().optional().describe("The tool's name, if it is a script that agents can run."),
})
export type PackageFile = z.infer<typeof PackageFile>

export const PackageContents = z.object({
  version: z.int(),
  instructions: z.string(),
  files: z.array(PackageFile),
})
export type PackageContents = z.infer<typeof PackageContents>

export const PackageFileQuery = z.object({
  path: z.string().max(limits.packagePathChars).default('SKILL.md'),
  version: z.coerce.number().int().positive().optional(),
})
export type PackageFileQuery = z.infer<typeof PackageFileQuery>

export const PackageFileText = PackageFile.extend({
  text: z.string().nullable().describe('Null for a binary file.'),
})
export type PackageFileText = z.infer<typeof PackageFileText>

export const Category = z.enum(['developer', 'sre', 'research', 'utilities'])
export type Category = z.infer<typeof Category>

export const categoryNames: Record<Category, string> = {
  developer: 'Developer',
  sre: 'SRE',
  research: 'Research',
  utilities: 'Utilities',
}

export const CatalogueEntry = Package.extend({ displayName: Name, category: Category })
export type CatalogueEntry = z.infer<typeof CatalogueEntry>

export const CatalogueQuery = z.object({
  category: Category.optional(),
  q: z.string().max(200).optional().describe('Words that its names or description must all hold.'),
})
export type CatalogueQuery = z.infer<typeof CatalogueQuery>
