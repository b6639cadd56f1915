import '../../skills.css'
import { useState } from 'react'
import { missingIn, type PackageVariables } from '../../../../lib/agents/packages/schema.ts'
import type { AgentDetail } from '../../../../lib/agents/schema.ts'
import { refresh, useAction, useAll } from '../../../api/index.ts'
import { skillTitle } from '../../../chat/skills/skill-input.ts'
import { Badge, Button, countOf, Failed, FormDialog, Section, toast } from '../../../ui/index.ts'
import { type Typed, VariableFields } from './variable-fields.tsx'

const reads = 'GET /api/agents/:id/variables'

type Props = { agentId: string; of: PackageVariables }

function VariablesDialog({ agentId, of, onClose }: Props & { onClose(): void }) {
  const [typed, setTyped] = useState<Typed>(new Map())
  const save = useAction('PATCH /api/agents/:id/variables/:skillId', {
    refreshes: [reads],
    onSuccess() {
      toast('Variables saved.')
      onClose()
    },
    // What someone else has changed then shows under what was typed here.
    onError: () => refresh(reads),
  })
  const body = { values: Object.fromEntries(typed), revision: of.revision }

  return (
    <FormDialog
      title={`Variables of ${skillTitle(of)}`}
      description="They hold from the next time that the agent loads the package, with no deployment."
      submitLabel="Save"
      action={save}
      onSubmit={() => save.mutate({ params: { id: agentId, skillId: of.skillId }, body })}
      onClose={onClose}
    >
      <VariableFields variables={of.variables} typed={typed} onChange={setTyped} />
    </FormDialog>
  )
}

function PackageRow({ agentId, of, readOnly }: Props & { readOnly: boolean }) {
  const [isOpen, setIsOpen] = useState(false)
  const missing = missingIn(of.variables).map(({ name }) => name)
  const set = of.variables.filter(({ isSet }) => isSet)
  return (
    <li className="skill-row">
      <div className="skill-choice">
        <strong>{skillTitle(of)}</strong>
        <p className="muted small">
          {set.length} of {countOf(of.variables.length, 'variable')} set
          {missing.length > 0 && `. It needs ${missing.join(', ')}.`}
        </p>
      </div>
      <div className="row">
        {missing.length > 0 && <Badge tone="warning">Incomplete</Badge>}
        {!readOnly && (
          <Button
            size="small"
            aria-label={`Set values for ${skillTitle(of)}`}
            onClick={() => setIsOpen(true)}
          >
            Set values
          </Button>
        )}
      </div>
      {isOpen && <VariablesDialog agentId={agentId} of={of} onClose={() => setIsOpen(false)} />}
    </li>
  )
}

/** Shown only if one of the agent's packages declares variables. */
export function VariablesSection({ agent, readOnly }: { agent: AgentDetail; readOnly: boolean }) {
  const { data = [], error, refetch } = useAll(reads, { params: { id: agent.id } })
  if (data.length === 0 && !error) return null
  return (
    <Section title="Variables" description="What this agent’s packages need to be told.">
      {error ? (
        <Failed error={error} onRetry={refetch} />
      ) : (
        <ul className="boxed-list">
          {data.map((of) => (
            <PackageRow key={of.skillId} agentId={agent.id} of={of} readOnly={readOnly} />
          ))}
        </ul>
      )}
    </Section>
  )
}
