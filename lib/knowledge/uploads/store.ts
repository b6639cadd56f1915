import { DeleteItemCommand, number, PutItemCommand, string } from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  defineEntity,
  dueAt,
  dueAttributes,
  getItem,
  type MainTable,
  tenantPartition,
} from '../../aws/index.ts'
import { TenantId } from '../../kernel/index.ts'

const Upload = z.object({
  tenantId: TenantId,
  id: z.string(),
  uploaderId: z.string(),
  name: z.string(),
  sizeBytes: z.int(),
  libraryId: z.string().optional(),
})
type Upload = z.infer<typeof Upload>

export type UploadRef = Pick<Upload, 'tenantId' | 'id'>

const uploads = defineEntity('Upload', {
  ...dueAttributes,
  id: string(),
  uploaderId: string(),
  name: string(),
  sizeBytes: number(),
  libraryId: string().optional(),
})

const keyOf = ({ tenantId, id }: UploadRef) => ({
  pk: tenantPartition(tenantId, 'UPLOAD', id),
  sk: 'UPLOAD',
})

export const uploadFolder = ({ id }: UploadRef) => `uploads/${id}`
export const uploadPath = (ref: UploadRef) => `${uploadFolder(ref)}/file`

export const findUpload = (table: MainTable, ref: UploadRef) => getItem(table, keyOf(ref), Upload)

export async function putUpload(table: MainTable, upload: Upload, discardAtMs: number) {
  const due = dueAt('upload', { tenantId: upload.tenantId, dueId: upload.id }, discardAtMs)
  await uploads(table)
    .build(PutItemCommand)
    .item({ ...keyOf(upload), ...upload, ...due })
    .send()
}

export async function removeUpload(table: MainTable, ref: UploadRef) {
  await uploads(table).build(DeleteItemCommand).key(keyOf(ref)).send()
}
