import { type ReactNode, useState } from 'react'
import { limits } from '../../../../lib/kernel/limits.ts'
import type { SpecInput } from '../../../../lib/tools/registry/schema.ts'
import { FileDrop } from '../../../documents/file-drop.tsx'
import { formatBytes } from '../../../runs/format.ts'
import { Button, Choices, Form, TextArea, TextField } from '../../../ui/index.ts'

const ways = [
  { value: 'file', label: 'From a file' },
  { value: 'text', label: 'Paste it' },
  { value: 'address', label: 'From an address' },
] as const

type Props = {
  /** Where the spec was fetched from last time. */
  knownUrl?: string | null
  reading: { isPending: boolean; error: Error | null; reset(): void }
  onRead(input: SpecInput): void
}

/** The three ways of bringing an OpenAPI spec. */
export function SpecForm({ knownUrl, reading, onRead }: Props) {
  const [way, setWay] = useState<(typeof ways)[number]['value']>(knownUrl ? 'address' : 'file')
  const [spec, setSpec] = useState('')
  const [specUrl, setSpecUrl] = useState(knownUrl ?? '')
  const [specToken, setSpecToken] = useState('')
  const [fileError, setFileError] = useState<Error>()
  const most = formatBytes(limits.requestBytes)

  async function readFile([file]: File[]) {
    if (!file) return
    setFileError(undefined)
    if (file.size > limits.requestBytes) {
      const size = formatBytes(file.size)
      const wayOut = `From an address, a spec may have ${formatBytes(limits.specBytes)}.`
      return setFileError(new Error(`${file.name} has ${size}, which is over ${most}. ${wayOut}`))
    }
    const text = await file.text().catch(() => undefined)
    if (text === undefined) setFileError(new Error(`${file.name} could not be read as a file.`))
    else onRead({ spec: text })
  }

  const fields: Record<typeof way, ReactNode> = {
    file: (
      <FileDrop
        label={reading.isPending ? 'Reading the spec…' : undefined}
        hint={`OpenAPI 2.0, 3.0 or 3.1, as JSON or YAML, up to ${most}`}
        accept=".json,.yaml,.yml"
        onFiles={readFile}
      />
    ),
    text: (
      <div className="spec-text">
        <TextArea
          name="spec"
          label="The spec, as JSON or YAML"
          rows={10}
          required
          spellCheck={false}
          wrap="off"
          value={spec}
          onChange={setSpec}
        />
      </div>
    ),
    address: (
      <>
        <TextField
          name="specUrl"
          label="Address of the spec"
          type="url"
          required
          placeholder="https://api.example.com/openapi.json"
          value={specUrl}
          onChange={setSpecUrl}
        />
        <TextField
          name="specToken"
          label="Token, if the spec is protected"
          type="password"
          autoComplete="new-password"
          hint="It is used to fetch the spec, and is never stored."
          value={specToken}
          onChange={setSpecToken}
        />
      </>
    ),
  }

  function chooseWay(chosen: typeof way) {
    setWay(chosen)
    setFileError(undefined)
    reading.reset()
  }

  function submit() {
    if (way === 'text') onRead({ spec })
    if (way === 'address') onRead({ specUrl, specToken: specToken || undefined })
  }

  return (
    <Form error={fileError ?? reading.error} onSubmit={submit}>
      <div className="choices-in-row">
        <Choices name="way" label="Where it is" options={ways} value={way} onChange={chooseWay} />
      </div>
      {fields[way]}
      {way !== 'file' && (
        <div>
          <Button type="submit" variant="primary" busy={reading.isPending}>
            Read the spec
          </Button>
        </div>
      )}
    </Form>
  )
}
