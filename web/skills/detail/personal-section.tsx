import { useState } from 'react'
import type { PersonalSkillInput, SkillDetail } from '../../../lib/skills/library/schema.ts'
import { useAction } from '../../api/index.ts'
import { useSession } from '../../app/session.ts'
import { Checkbox, Section, toastError } from '../../ui/index.ts'
import { skillReads } from '../skill-reads.ts'

export function PersonalSection({ detail }: { detail: SkillDetail }) {
  const { tenant } = useSession()
  const patch = useAction('PATCH /api/skills/:id', { refreshes: skillReads, onError: toastError })
  const [asked, setAsked] = useState<PersonalSkillInput>()
  const { switchedOff, offered } = { ...detail, ...asked }

  function change(body: PersonalSkillInput) {
    setAsked({ ...asked, ...body })
    patch.mutate({ params: { id: detail.id }, body }, { onSettled: () => setAsked(undefined) })
  }

  return (
    <Section title="Your skill" description="Nobody else can run it.">
      <div className="stack">
        <Checkbox
          label="Use it in my chats"
          hint="The Chat Agent has its latest version whenever you chat with it."
          checked={!switchedOff}
          onChange={(isOn) => change({ switchedOff: !isOn })}
        />
        {!detail.mayPromote && (
          <Checkbox
            label={`Offer it to ${tenant.name}`}
            hint="Admins can then read it, and promote it for every builder to use."
            checked={offered}
            onChange={(offered) => change({ offered })}
          />
        )}
      </div>
    </Section>
  )
}
