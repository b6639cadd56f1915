import * as z from 'zod'
import { limits } from '../../kernel/limits.ts'
import { Name, PageQuery, Timestamp } from '../../kernel/schema.ts'
import { OperationInput, PackageName, Skill } from '../schema.ts'

/** Whose a skill is: Retinue's, the tenant's, or one person's. */
export const SkillScope = z.enum(['platform', 'tenant', 'user'])
export type SkillScope = z.infer<typeof SkillScope>

/** Where a skill can be saved. Shipped skills change only with a release. */
export const SavedScope = SkillScope.exclude(['platform'])
export type SavedScope = z.infer<typeof SavedScope>

export const SkillKind = z.enum(['operation', 'guidance', 'package'])
export type SkillKind = z.infer<typeof SkillKind>

/** What is true of a skill across its versions. Its kind and name never change. */
export const SkillHead = z.object({
  id: z.string(),
  kind: SkillKind,
  name: z.string(),
  displayName: z.string().optional(),
  description: z.string(),
  scope: SkillScope,
  ownerId: z.string().nullable().describe('Whose personal skill it is, or who first saved it.'),
  latestVersion: z.int().positive(),
  updatedAt: Timestamp.nullable(),
  offered: z.boolean().describe('Its owner has shown this personal skill to the admins.'),
  switchedOff: z.boolean().describe('Its owner keeps this personal skill out of their chats.'),
})
export type SkillHead = z.infer<typeof SkillHead>

export const SkillDetail = SkillHead.extend({
  skill: Skill,
  mayEdit: z.boolean(),
  mayPromote: z.boolean(),
})
export type SkillDetail = z.infer<typeof SkillDetail>

/** Author and time are null for shipped versions, and for those saved before they were kept. */
export const SkillVersion = z.object({
  version: z.int(),
  authorId: z.string().nullable(),
  authorName: z.string().nullable(),
  createdAt: Timestamp.nullable(),
  note: z.string().nullable(),
  skill: Skill,
})
export type SkillVersion = z.infer<typeof SkillVersion>

/** Something that was accepted, but is probably not what its author meant. */
export const SkillWarning = z.object({ field: z.string(), message: z.string() })
export type SkillWarning = z.infer<typeof SkillWarning>

export const SavedSkill = SkillHead.extend({
  version: z.int(),
  skill: Skill,
  changed: z.boolean().describe('False if it equals the latest version, so that none was made.'),
  warnings: z.array(SkillWarning),
})
export type SavedSkill = z.infer<typeof SavedSkill>

export const VersionNote = z.string().trim().max(limits.descriptionChars)

const chosenScope = SavedScope.optional().describe(
  'By default `tenant` for builders, and `user` for others.',
)

export const CreateSkillInput = OperationInput.extend({
  scope: chosenScope,
  note: VersionNote.optional(),
})
export type CreateSkillInput = z.infer<typeof CreateSkillInput>

export const AddVersionInput = OperationInput.extend({
  note: VersionNote.optional(),
  basedOn: z.int().positive().optional().describe('Refused unless it is still the latest version.'),
})
export type AddVersionInput = z.infer<typeof AddVersionInput>

export const CopySkillInput = z.object({
  scope: chosenScope,
  name: PackageName.optional().describe("By default the original's, with `-copy` after it."),
  displayName: Name.optional(),
  version: z.int().positive().optional(),
})
export type CopySkillInput = z.infer<typeof CopySkillInput>

export const PersonalSkillInput = SkillHead.pick({ offered: true, switchedOff: true }).partial()
export type PersonalSkillInput = z.infer<typeof PersonalSkillInput>

export const PromoteSkillInput = z.object({
  basedOn: z.int().positive().optional().describe('The version that the admin has read.'),
})
export type PromoteSkillInput = z.infer<typeof PromoteSkillInput>

export const SkillQuery = z.object({ version: z.coerce.number().int().positive().optional() })

export const LibraryQuery = PageQuery.extend({
  kind: SkillKind.optional(),
  scope: SkillScope.optional(),
  q: z.string().max(200).optional().describe('Words that its names or description must all hold.'),
})
export type LibraryQuery = z.infer<typeof LibraryQuery>
