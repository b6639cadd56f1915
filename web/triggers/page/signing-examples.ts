/** Complete senders, each of which reads the secret from WEBHOOK_SECRET. */
export const signingExamples = (url: string) => ({
  shell: `id="evt_$(openssl rand -hex 12)"
now=$(date +%s)
body='{"hello": "world"}'
key=$(printf %s "\${WEBHOOK_SECRET#whsec_}" | base64 -d | od -An -v -tx1 | tr -d ' \\n')
signature=$(printf %s "$id.$now.$body" |
  openssl dgst -sha256 -mac HMAC -macopt "hexkey:$key" -binary | base64)

curl ${url} \\
  -H "webhook-id: $id" -H "webhook-timestamp: $now" \\
  -H "webhook-signature: v1,$signature" --data-binary "$body"`,

  javascript: `import { createHmac, randomUUID } from 'node:crypto'

const id = randomUUID()
const now = Math.floor(Date.now() / 1000)
const body = JSON.stringify({ hello: 'world' })
const key = Buffer.from(process.env.WEBHOOK_SECRET.replace('whsec_', ''), 'base64')
const signature = createHmac('sha256', key).update([id, now, body].join('.')).digest('base64')

const response = await fetch('${url}', {
  method: 'POST',
  headers: { 'webhook-id': id, 'webhook-timestamp': now, 'webhook-signature': 'v1,' + signature },
  body,
})
console.log(await response.text())`,
})
