import { Pencil, ScrollText, Trash2 } from 'lucide-react'
import { useState } from 'react'
import { Link, useLocation } from 'wouter'
import type { Rule } from '../../../lib/tools/compliance/rules/schema.ts'
import { refresh, useAction } from '../../api/index.ts'
import { Confirm, Menu, MenuItem, Switch, toastError } from '../../ui/index.ts'
import { EffectBadge } from './effects.tsx'
import { RuleSentence } from './rule-sentence.tsx'

const refreshes = ['GET /api/compliance/rules'] as const

export function RuleRow({ rule }: { rule: Rule }) {
  const { id, updatedAt: _, ...fields } = rule
  const [, navigate] = useLocation()
  const [isDeleting, setIsDeleting] = useState(false)
  const remove = useAction('DELETE /api/compliance/rules/:id', { refreshes })
  const replace = useAction('PUT /api/compliance/rules/:id', {
    refreshes,
    onError(error) {
      toastError(error)
      refresh(...refreshes)
    },
  })
  const href = `/governance/rules/${id}`
  const params = { id }

  return (
    <li className="rule-row" data-off={!rule.enabled || undefined}>
      <EffectBadge effect={rule.effect} />
      <div>
        <Link href={href}>{rule.name}</Link>
        {!rule.enabled && <span className="muted small"> · Off</span>}
        <RuleSentence rule={rule} />
      </div>
      <div className="row">
        <Switch
          aria-label={`${rule.name} is on`}
          checked={replace.isPending ? !rule.enabled : rule.enabled}
          onChange={(enabled) =>
            replace.isPending || replace.mutate({ params, body: { ...fields, enabled } })
          }
        />
        <Menu label={`Actions for ${rule.name}`}>
          <MenuItem icon={Pencil} onSelect={() => navigate(href)}>
            Edit
          </MenuItem>
          <MenuItem
            icon={ScrollText}
            onSelect={() => navigate(`/governance/decisions?ruleId=${id}`)}
          >
            See its decisions
          </MenuItem>
          <MenuItem icon={Trash2} danger onSelect={() => setIsDeleting(true)}>
            Delete
          </MenuItem>
        </Menu>
      </div>
      {isDeleting && (
        <Confirm
          title={`Delete “${rule.name}”?`}
          confirmLabel="Delete rule"
          onConfirm={() => remove.mutateAsync({ params })}
          onClose={() => setIsDeleting(false)}
        >
          It stops applying at once. Its decisions stay in the log.
        </Confirm>
      )}
    </li>
  )
}
