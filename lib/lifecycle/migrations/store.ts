import { list, number, PutItemCommand, string } from 'dynamodb-toolbox'
import * as z from 'zod'
import { conditionally, defineEntity, getItem, type MainTable } from '../../aws/index.ts'

const key = { pk: 'MIGRATIONS', sk: 'PROGRESS' }

const Progress = z.object({
  doneIds: z.array(z.string()).default([]),
  /** The migration that is part done, and where it goes on. */
  begunId: z.string().optional(),
  cursor: z.string().optional(),
  /** Until then, some process is at work and the others stay out. */
  leasedUntil: z.number().default(0),
  revision: z.int().default(0),
})
export type Progress = z.infer<typeof Progress>

const records = defineEntity('MigrationProgress', {
  doneIds: list(string()),
  begunId: string().optional(),
  cursor: string().optional(),
  leasedUntil: number(),
  revision: number(),
})

export const readProgress = async (table: MainTable) =>
  (await getItem(table, key, Progress)) ?? Progress.parse({})

/** Undefined if another process has written since this one read. */
export async function saveProgress(table: MainTable, changed: Progress) {
  const saved = { ...changed, revision: changed.revision + 1 }
  const command = records(table)
    .build(PutItemCommand)
    .item({ ...key, ...saved })
    .options({
      condition: {
        or: [
          { attr: 'pk', exists: false },
          { attr: 'revision', eq: changed.revision },
        ],
      },
    })
  return (await conditionally(() => command.send())) && saved
}
