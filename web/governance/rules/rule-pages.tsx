import { useParams, useSearchParams } from 'wouter'
import { Review } from '../../../lib/tenants/review/schema.ts'
import type { LoggedDecision } from '../../../lib/tools/compliance/decisions/schema.ts'
import type { RuleFields } from '../../../lib/tools/compliance/rules/schema.ts'
import { useAction, useApi } from '../../api/index.ts'
import { Loaded, toast } from '../../ui/index.ts'
import { RuleEditor } from './rule-editor.tsx'

const saving = {
  refreshes: ['GET /api/compliance/rules'],
  onSuccess: () => toast('Saved. The rule applies from the next call.'),
} as const

const blank: RuleFields = {
  name: '',
  effect: 'deny',
  tools: [''],
  exceptTools: [],
  agentIds: null,
  conditions: [],
  review: Review.parse({}),
  message: '',
  enabled: true,
}

const mostCopiedArguments = 3

/** A start, for calls like this one: what was approved is allowed, and anything else denied. */
function ruleFrom({ tool, agent, answer, arguments: { fields } }: LoggedDecision): RuleFields {
  const isApproved = answer?.outcome === 'approved'
  const ofLists = isApproved ? 'every' : 'any'
  const short = fields.filter(({ value }) => /^\S.{0,59}$/.test(value) && value !== 'null')
  const paths = [...new Set(short.map(({ path }) => path))].slice(0, mostCopiedArguments)
  const conditions = paths.map((path): RuleFields['conditions'][number] => {
    const own = short.filter((field) => field.path === path)
    const items = own[0]?.isInList ? ofLists : 'one'
    return { path, items, not: false, operator: 'equals', values: own.map(({ value }) => value) }
  })
  return {
    ...blank,
    name: `${isApproved ? 'Allow' : 'Deny'} ${tool}`,
    effect: isApproved ? 'allow' : 'deny',
    tools: [tool ?? ''],
    agentIds: agent && [agent.id],
    conditions,
  }
}

export function NewRulePage() {
  const id = useSearchParams()[0].get('decision') ?? ''
  const decision = useApi('GET /api/compliance/decisions/:id', {
    params: { id },
    options: { enabled: id !== '' },
  })
  const create = useAction('POST /api/compliance/rules', saving)
  const editor = (start: RuleFields) => (
    <RuleEditor saved={start} action={create} onSave={(body) => create.mutate({ body })} />
  )
  return id ? <Loaded query={decision}>{(made) => editor(ruleFrom(made))}</Loaded> : editor(blank)
}

export function RulePage() {
  const params = { id: useParams<{ id: string }>().id }
  // Never reread in the background: the revision that we send must be the one that was seen.
  const options = { staleTime: Number.POSITIVE_INFINITY, gcTime: 0 }
  const rule = useApi('GET /api/compliance/rules/:id', { params, options })
  const replace = useAction('PUT /api/compliance/rules/:id', saving)
  return (
    <Loaded query={rule}>
      {({ id, revision, updatedAt: _, ...saved }) => (
        <RuleEditor
          id={id}
          saved={saved}
          action={replace}
          onSave={(fields) => replace.mutate({ params, body: { ...fields, revision } })}
        />
      )}
    </Loaded>
  )
}
