import './cases.css'
import { FlaskConical, Pencil, Play, Plus, Trash2 } from 'lucide-react'
import { useState } from 'react'
import type { CaseSummary } from '../../../lib/skills/cases/schema.ts'
import type { SkillDetail } from '../../../lib/skills/library/schema.ts'
import type { Operation } from '../../../lib/skills/schema.ts'
import { api, refresh, useApi } from '../../api/index.ts'
import { useSession } from '../../app/session.ts'
import {
  Badge,
  Button,
  ButtonLink,
  Confirm,
  Empty,
  IconButton,
  Loaded,
  Section,
} from '../../ui/index.ts'
import { CaseDialog, EditCaseDialog } from './case-dialog.tsx'
import { describeAssertion } from './describe-assertion.ts'

type Open = { dialog: 'add' } | { dialog: 'edit' | 'delete'; example: CaseSummary }

function CaseRow({ example, open }: { example: CaseSummary; open?(open: Open): void }) {
  const { name, excerpt, assertions, shipped } = example
  return (
    <li className="case-row">
      <div>
        <strong>
          {name} {shipped && <Badge>Shipped</Badge>}
        </strong>
        <p className="muted small truncate">{excerpt || 'No input'}</p>
        <ul className="small">
          {assertions.map((assertion, index) => (
            // Assertions have no id, and this list is never reordered.
            <li key={index}>{describeAssertion(assertion)}</li>
          ))}
          {assertions.length === 0 && <li>The output has its declared form</li>}
        </ul>
      </div>
      {open && !shipped && (
        <div className="row">
          <IconButton
            icon={Pencil}
            label={`Edit ${name}`}
            size="small"
            onClick={() => open({ dialog: 'edit', example })}
          />
          <IconButton
            icon={Trash2}
            label={`Delete ${name}`}
            size="small"
            onClick={() => open({ dialog: 'delete', example })}
          />
        </div>
      )}
    </li>
  )
}

function Cases({ detail, skill }: { detail: SkillDetail; skill: Operation }) {
  const { id, scope, mayEdit, latestVersion } = detail
  const isBuilder = useSession().rights.includes('build')
  const mayKeep = scope === 'platform' ? isBuilder : mayEdit
  const cases = useApi('GET /api/skills/:id/cases', { params: { id } })
  const [open, setOpen] = useState<Open>()
  const dialog = { skill, scope, onClose: () => setOpen(undefined) }

  async function remove(caseId: string) {
    await api('DELETE /api/skills/:id/cases/:caseId', { params: { id, caseId } })
    await refresh('GET /api/skills/:id/cases')
  }

  const actions = mayKeep && (
    <>
      {Boolean(cases.data?.items.length) && (
        <ButtonLink size="small" icon={Play} href={`/skills/${id}/upgrade?to=${latestVersion}`}>
          Run the cases
        </ButtonLink>
      )}
      <Button size="small" icon={Plus} onClick={() => setOpen({ dialog: 'add' })}>
        Add a case
      </Button>
    </>
  )
  return (
    <Section
      title="Cases"
      description="Example inputs, each with what a good output must satisfy. Any version can be run on them."
      actions={actions}
    >
      <Loaded query={cases}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty icon={FlaskConical} title="No cases yet">
              {mayKeep && 'Add one here, or choose “Save as a case” on a result of this skill.'}
            </Empty>
          ) : (
            <ul className="boxed-list">
              {items.map((example) => (
                <CaseRow key={example.id} example={example} open={mayKeep ? setOpen : undefined} />
              ))}
            </ul>
          )
        }
      </Loaded>
      {open?.dialog === 'add' && <CaseDialog {...dialog} />}
      {open?.dialog === 'edit' && <EditCaseDialog {...dialog} caseId={open.example.id} />}
      {open?.dialog === 'delete' && (
        <Confirm
          title={`Delete the case ${open.example.name}?`}
          confirmLabel="Delete"
          onConfirm={() => remove(open.example.id)}
          onClose={dialog.onClose}
        >
          Comparisons that have run it keep their results.
        </Confirm>
      )}
    </Section>
  )
}

/** Cases are written for the latest version, whichever the page shows. */
export function CasesSection({ skillId }: { skillId: string }) {
  const latest = useApi('GET /api/skills/:id', { params: { id: skillId } })
  return (
    <Loaded query={latest}>
      {(detail) =>
        detail.skill.kind === 'operation' && <Cases detail={detail} skill={detail.skill} />
      }
    </Loaded>
  )
}
