import '../../chat/skills/skills.css'
import { Play } from 'lucide-react'
import { useState } from 'react'
import type { Parameter, Skill } from '../../../lib/skills/schema.ts'
import type { Side } from '../../../lib/studio/comparisons/schema.ts'
import type { Upgrade } from '../../../lib/studio/upgrades/schema.ts'
import { newIdempotencyKey, useAction } from '../../api/index.ts'
import { ParameterField } from '../../chat/skills/parameter-field.tsx'
import { type Entries, entriesOf, inputOf } from '../../chat/skills/skill-input.ts'
import { Button, Form, Loading, Notice, Section } from '../../ui/index.ts'
import { SaveAsCase } from '../cases/save-as-case.tsx'
import { TrialResult } from '../trial/trial-result.tsx'
import { describeSide, isSameSide } from './describe-side.ts'

const message: Parameter = { name: 'message', type: 'string', required: true }

const parametersOf = (skill: Skill) => (skill.kind === 'operation' ? skill.parameters : [message])

type Trial = ReturnType<typeof useAction<'POST /api/skills/try'>>

function Outcome({ trial, isOperation }: { trial: Trial; isOperation: boolean }) {
  const { version, model } = trial.variables?.body ?? {}
  if (!version || !model) return null
  const title = describeSide({ version, model })
  const { data: result } = trial
  return (
    <div className="upgrade-part">
      <h3>{title}</h3>
      {trial.isPending && <Loading label="Waiting for the answer" />}
      {trial.error && <Notice tone="danger">{trial.error.message}</Notice>}
      {result && (
        <TrialResult
          side={title}
          result={result}
          isAnswer={!isOperation}
          actions={isOperation && <SaveAsCase runId={result.runId} look="icon" />}
        />
      )}
    </div>
  )
}

export function PreviewSection({ upgrade, sides }: { upgrade: Upgrade; sides: [Side, Side] }) {
  const { head, from, to, agent } = upgrade
  const [typed, setTyped] = useState<Entries>(new Map())
  const left = useAction('POST /api/skills/try')
  const right = useAction('POST /api/skills/try')
  const isOperation = head.kind === 'operation'

  const newer = parametersOf(to.skill)
  const onlyOld = parametersOf(from.skill).filter(({ name }) => !newer.some((p) => p.name === name))
  const fields = [...newer, ...onlyOld]
  const entries = new Map([...entriesOf(fields), ...typed])

  function runOn(trial: Trial, skill: Skill, side: Side) {
    // Only what was typed is sent, so that each version falls back on its own defaults.
    const input = inputOf(parametersOf(skill), typed)
    trial.mutate({
      body: { skillId: head.id, agentId: agent?.id, input, ...side },
      headers: { 'Idempotency-Key': newIdempotencyKey() },
    })
  }

  function run() {
    if (isSameSide(...sides)) left.reset()
    else runOn(left, from.skill, sides[0])
    runOn(right, to.skill, sides[1])
  }

  const description = isOperation
    ? 'Run both sides on an input of your own. No agent changes.'
    : `See how ${agent?.name ?? 'the Chat Agent'} would answer with each version, without its delegates.`
  return (
    <Section title="Preview" description={description}>
      <Form onSubmit={run}>
        <div className="skill-fields">
          {fields.map((parameter) => (
            <ParameterField
              key={parameter.name}
              parameter={parameter}
              value={entries.get(parameter.name) ?? ''}
              onChange={(entry) => setTyped(new Map(typed).set(parameter.name, entry))}
            />
          ))}
        </div>
        <div className="row">
          <Button type="submit" icon={Play} busy={left.isPending || right.isPending}>
            Run the preview
          </Button>
        </div>
      </Form>
      {!right.isIdle && (
        <div className="upgrade-pair">
          <Outcome trial={left} isOperation={isOperation} />
          <Outcome trial={right} isOperation={isOperation} />
        </div>
      )}
    </Section>
  )
}
