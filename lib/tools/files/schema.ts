import * as z from 'zod'
import { Timestamp } from '../../kernel/schema.ts'
import { AreaFile } from '../schema.ts'

export const ListedFile = AreaFile.extend({ writtenAt: Timestamp })
export type ListedFile = z.infer<typeof ListedFile>

export const FileQuery = z.object({ path: z.string().describe('As the list of files gives it.') })
export type FileQuery = z.infer<typeof FileQuery>
