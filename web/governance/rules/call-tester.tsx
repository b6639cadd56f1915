import { FlaskConical } from 'lucide-react'
import { useState } from 'react'
import type { DryRunInput } from '../../../lib/tools/compliance/dry-run/schema.ts'
import { useAction, useAll } from '../../api/index.ts'
import { Button, Form, Select } from '../../ui/index.ts'
import { type Draft, readDraft } from '../try/draft.ts'
import { asSchema } from '../try/flatten-schema.ts'
import { SchemaField } from '../try/schema-field.tsx'
import { DryRunResult } from './dry-run-result.tsx'
import { ToolNameField } from './tool-name-field.tsx'
import { useCoverage } from './use-coverage.ts'

type Props = { draft?: DryRunInput['draft']; suggestedTool?: string }

/** Arguments may be left out, required or not: that is a case worth testing. */
export function CallTester({ draft, suggestedTool }: Props) {
  const [chosenTool, setChosenTool] = useState<string>()
  const [chosenAgentId, setChosenAgentId] = useState<string>()
  const [filled, setFilled] = useState<Record<string, Draft | undefined>>({})
  const agents = useAll('GET /api/drafts').data ?? []
  const dryRun = useAction('POST /api/compliance/dry-run')

  const name = (chosenTool ?? suggestedTool ?? '').trim()
  const agentId = chosenAgentId ?? draft?.agentIds?.[0] ?? ''
  const tool = useCoverage([name])?.tools.find((one) => one.name === name)
  const root = tool?.inputSchema ?? {}
  const place = { schema: root, path: 'arguments', isRequired: true, depth: 0 }
  const body = {
    tool: name,
    agentId: agentId || null,
    arguments: asSchema(readDraft(root, place, filled[name]).value),
    draft: draft && { ...draft, name: draft.name.trim() || 'This rule', enabled: true },
  }
  const isCurrent = JSON.stringify(dryRun.variables?.body) === JSON.stringify(body)

  return (
    <Form
      error={isCurrent ? dryRun.error : null}
      found={[]}
      onSubmit={() => dryRun.mutate({ body })}
    >
      <div className="columns">
        <ToolNameField
          name="tool"
          label="Tool to test"
          placeholder="Search the tools"
          value={name}
          onChange={setChosenTool}
        />
        <Select
          name="agentId"
          label="Called by"
          options={[
            { value: '', label: 'No agent in particular' },
            ...agents.map(({ id, name: label }) => ({ value: id, label })),
          ]}
          value={agentId}
          onChange={setChosenAgentId}
        />
      </div>
      {tool && (
        <SchemaField
          key={name}
          root={root}
          label="Arguments"
          hideLabel
          place={place}
          draft={filled[name]}
          onChange={(next) => setFilled({ ...filled, [name]: next })}
        />
      )}
      <div>
        <Button type="submit" icon={FlaskConical} disabled={!name} busy={dryRun.isPending}>
          Test the call
        </Button>
      </div>
      {isCurrent && dryRun.data && <DryRunResult result={dryRun.data} />}
    </Form>
  )
}
