import type { Context } from 'hono'
import { hasCode, invalidInput, RetinueError } from '../../lib/kernel/index.ts'
import { readBytes } from './read-body.ts'
import type { UploadedFile } from './route.ts'

/** Room for the boundaries and headers around the file, so that one of exactly the limit fits. */
const envelopeBytes = 64 * 1024
const mostDiscardedBytes = 256 * 2 ** 20

const tooLarge = (mostBytes: number) =>
  new RetinueError(
    'too_large',
    `A file may be ${mostBytes / 2 ** 20} MB at most. Split it, or send a smaller one.`,
  )

const noFile = (cause?: unknown) => {
  const message = 'Send one file as multipart/form-data, in the field "file": curl -F file=@name.'
  return Object.assign(invalidInput([{ field: 'file', message }]), { cause })
}

/** `fetch` reads no reply until it has sent all, so hanging up would show it only a broken pipe. */
async function letSenderFinish(c: Context) {
  if (Number(c.req.header('Content-Length')) > mostDiscardedBytes) return
  let sizeBytes = 0
  for await (const chunk of c.req.raw.body?.values({ preventCancel: true }) ?? []) {
    sizeBytes += chunk.length
    if (sizeBytes > mostDiscardedBytes) return
  }
}

async function readForm(c: Context, mostBytes: number): Promise<FormData> {
  const body = await readBytes(c, mostBytes + envelopeBytes).catch(async (error) => {
    if (!hasCode(error, 'too_large')) throw error
    await letSenderFinish(c)
    throw tooLarge(mostBytes)
  })
  const headers = { 'Content-Type': c.req.header('Content-Type') ?? '' }
  try {
    return await new Response(body as Uint8Array<ArrayBuffer>, { headers }).formData()
  } catch (error) {
    throw noFile(error)
  }
}

/** The one file in the multipart field `file`. */
export async function readUpload(c: Context, mostBytes: number): Promise<UploadedFile> {
  const [file, ...others] = (await readForm(c, mostBytes)).getAll('file')
  if (!file || typeof file === 'string' || others.length > 0) throw noFile()
  if (file.size > mostBytes) throw tooLarge(mostBytes)
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) }
}
