import { expect } from 'vitest'
import { eventually, ok } from './journeys.ts'

/** The document once it is ready or has failed. */
export const processed = (client, id: string) =>
  eventually(async () => {
    const document = await ok(client.get(`/api/documents/${id}`))
    expect(document.status).not.toBe('processing')
    return document
  })

/** An attachment of the client's that is ready. */
export async function givenDocument(client, name: string, content: Uint8Array | string) {
  const { id } = await ok(client.upload('/api/documents', name, content))
  const document = await processed(client, id)
  if (document.error) throw new Error(`${name} failed: ${document.error.detail}`)
  return document
}

/** Posts a file with an upload's form, as a browser does. */
export function postForm(client, { url, fields }, content: Uint8Array | string) {
  const form = new FormData()
  for (const [name, value] of Object.entries(fields)) form.set(name, value)
  form.set('file', new Blob([content]))
  return fetch(new URL(url, client.url), { method: 'POST', body: form })
}

/** An upload whose file has arrived, and which has yet to be finished. */
export async function givenUpload(client, name: string, content: Uint8Array | string, more = {}) {
  const sizeBytes = Buffer.byteLength(content)
  const upload = await ok(client.post('/api/uploads', { name, sizeBytes, ...more }))
  expect((await postForm(client, upload, content)).status).toBe(204)
  return upload
}
