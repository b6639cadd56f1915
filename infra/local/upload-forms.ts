import { randomBytes } from 'node:crypto'
import type { Context } from 'hono'
import { sign, verify } from 'hono/jwt'
import * as z from 'zod'
import { readUpload } from '../../functions/http/read-upload.ts'
import type { Blobs } from '../../lib/aws/index.ts'
import { invalidInput, limits, RetinueError, TenantId } from '../../lib/kernel/index.ts'

/** Under /api, which the development server passes on. */
export const uploadFormPath = '/api/local-blobs'

const Ticket = z.object({ tenantId: TenantId, path: z.string(), sizeBytes: z.int() })

// A form lasts minutes, so it need not outlive the process.
const signingKey = randomBytes(32).toString('base64url')

/** The local counterpart of S3's presigned POST. Its address is relative, as a host has many. */
export const signUploadForm: Blobs['uploadForm'] = async (tenantId, path, terms) => {
  const exp = Math.floor(Date.now() / 1000) + terms.validSeconds
  const ticket = await sign({ tenantId, path, sizeBytes: terms.sizeBytes, exp }, signingKey)
  // In the address, so that it is checked before the file is read.
  return { url: `${uploadFormPath}?ticket=${ticket}`, fields: {} }
}

async function readTicket(c: Context) {
  try {
    return Ticket.parse(await verify(c.req.query('ticket') ?? '', signingKey, 'HS256'))
  } catch (cause) {
    throw new RetinueError('forbidden', 'This form has expired. Begin a new upload.', { cause })
  }
}

export const receiveUploadForm = (blobs: Blobs) => async (c: Context) => {
  const { tenantId, path, sizeBytes } = await readTicket(c)
  const { bytes } = await readUpload(c, limits.documentBytes)
  if (bytes.length !== sizeBytes) {
    const message = `This form takes a file of ${sizeBytes} bytes, not ${bytes.length}.`
    throw invalidInput([{ field: 'file', message }])
  }
  await blobs.put(tenantId, path, bytes)
  return c.body(null, 204)
}
