import * as z from 'zod'

export const Id = z.string().regex(/^[\w-]{1,100}$/, 'This is not an id.')

export const TenantId = Id.brand<'TenantId'>()
export type TenantId = z.infer<typeof TenantId>

export const Role = z.enum(['owner', 'admin', 'builder', 'finance', 'member'])
export type Role = z.infer<typeof Role>

/** How replies give a moment. Stored items hold epoch milliseconds. */
export const Timestamp = z.iso.datetime()

/** What people call a thing: one line, never blank. */
export const Name = z
  .string()
  .trim()
  .min(1, 'Give a name.')
  .max(120)
  .regex(/^\P{Cc}*$/u, 'A name is one line of text.')

export const PageQuery = z.object({ cursor: z.string().max(2048).optional() })
export type PageQuery = z.infer<typeof PageQuery>

export type Page<Item> = { items: Item[]; next: string | null }

export const pageOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), next: z.string().nullable() })

/** A field that is misspelt would otherwise be dropped, and its default used in silence. */
export const exactly = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `There is no field ${issue.keys[0]?.slice(0, 64)}. Use: ${Object.keys(shape).join(', ')}.`
        : undefined,
  })
