import '../../markdown/markdown.css'
import { useState } from 'react'
import { limits } from '../../../lib/kernel/limits.ts'
import { CodeBlock } from '../../markdown/code-block.tsx'
import { Dialog, Select } from '../../ui/index.ts'
import { signingExamples } from './signing-examples.ts'

const languages = [
  { value: 'shell', label: 'Shell' },
  { value: 'javascript', label: 'Node.js' },
] as const

export function SigningDialog({ url, onClose }: { url: string; onClose(): void }) {
  const [language, setLanguage] = useState<(typeof languages)[number]['value']>('shell')
  return (
    <Dialog
      wide
      title="How to sign a delivery"
      description="POST any body with these headers. Any Standard Webhooks library can make them."
      onClose={onClose}
    >
      <dl className="trigger-facts signing-headers">
        <div>
          <dt>webhook-id</dt>
          <dd>The event’s own id, with no dot. Sending it again starts no second run.</dd>
        </div>
        <div>
          <dt>webhook-timestamp</dt>
          <dd>Seconds since 1970, within {limits.webhookToleranceMinutes} minutes of now.</dd>
        </div>
        <div>
          <dt>webhook-signature</dt>
          <dd>
            <code>v1,</code> and the base64 HMAC-SHA256 of <code>id.timestamp.body</code>. The key
            is the secret after <code>whsec_</code>, decoded from base64.
          </dd>
        </div>
      </dl>
      <Select
        name="language"
        label="Example"
        hint="It reads the secret from the variable WEBHOOK_SECRET."
        options={languages}
        value={language}
        onChange={setLanguage}
      />
      <div className="markdown">
        <CodeBlock code={signingExamples(url)[language]} language={language} />
      </div>
    </Dialog>
  )
}
