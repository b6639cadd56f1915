import './library.css'
import { Plus, SearchX, Sparkles } from 'lucide-react'
import type { SkillHead } from '../../../lib/skills/library/schema.ts'
import { usePaged } from '../../api/index.ts'
import { useSession } from '../../app/session.ts'
import { ButtonLink, countOf, Empty, Loaded, LoadMore, Page, useSettled } from '../../ui/index.ts'
import { groupSkills } from './group-skills.ts'
import { LibraryActions } from './library-actions.tsx'
import { LibraryFilters, useFilters } from './library-filters.tsx'
import { SkillCard } from './skill-card.tsx'

function NoSkills() {
  const { q, kind, scope } = useFilters()
  if (q || kind) {
    const showAll = <ButtonLink href="/skills">Show all skills</ButtonLink>
    return (
      <Empty icon={SearchX} title="No skill matches" action={showAll}>
        Try fewer words, or another kind or scope.
      </Empty>
    )
  }
  const create = (
    <ButtonLink href={`/skills/new?scope=${scope}`} variant="primary" icon={Plus}>
      New operation
    </ButtonLink>
  )
  const title = scope === 'user' ? 'You have no personal skills' : 'Your organisation has no skills'
  return (
    <Empty icon={Sparkles} title={`${title} yet`} action={create}>
      Turn a prompt that you often type into one, or copy a shipped skill and make it yours.
    </Empty>
  )
}

function Groups({ skills }: { skills: SkillHead[] }) {
  const { id, tenant } = useSession()
  return groupSkills(skills, { id, tenantName: tenant.name }).map(({ key, title, skills }) => (
    <section key={key} className="skill-group" aria-label={title}>
      <div>
        <h2>{title}</h2>
        <span className="muted small">
          {skills[0]?.scope === 'platform'
            ? `${skills.length} shipped`
            : countOf(skills.length, 'skill')}
        </span>
      </div>
      <ul>
        {skills.map((skill) => (
          <SkillCard key={skill.id} skill={skill} />
        ))}
      </ul>
    </section>
  ))
}

export function SkillLibraryPage() {
  const { q, kind, scope } = useFilters()
  const library = usePaged('GET /api/skill-library', {
    query: { q: useSettled(q), kind, scope },
    options: { keepPrevious: true },
  })
  return (
    <Page
      title="Skills"
      description="What agents can do. Try one, copy it, or write your own."
      actions={<LibraryActions />}
    >
      <LibraryFilters />
      <Loaded query={library}>
        {(skills) =>
          skills.length > 0 || library.hasNextPage ? <Groups skills={skills} /> : <NoSkills />
        }
      </Loaded>
      <LoadMore query={library} />
    </Page>
  )
}
