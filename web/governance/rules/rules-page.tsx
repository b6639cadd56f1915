import './rules.css'
import { Plus, Scale } from 'lucide-react'
import { useAll } from '../../api/index.ts'
import { ButtonLink, Card, Empty, Loaded, Page, Section } from '../../ui/index.ts'
import { CallTester } from './call-tester.tsx'
import { EffectBadge } from './effects.tsx'
import { RuleRow } from './rule-row.tsx'

const Defaults = () => (
  <Section title="When no rule applies">
    <ul className="boxed-list">
      <li className="rule-row">
        <EffectBadge effect="ask" />
        <p>A tool that writes waits for the approval of whoever started the run.</p>
      </li>
      <li className="rule-row">
        <EffectBadge effect="allow" />
        <p>Any other tool that the agent was granted is called.</p>
      </li>
    </ul>
  </Section>
)

export function RulesPage() {
  const rules = useAll('GET /api/compliance/rules')
  return (
    <Page
      title="Rules"
      description="The strictest rule that applies decides a call: deny, then ask, then allow. They are listed in that order."
      actions={
        <ButtonLink href="/governance/rules/new" variant="primary" icon={Plus}>
          New rule
        </ButtonLink>
      }
    >
      <Loaded query={rules}>
        {(items) =>
          items.length === 0 ? (
            <Empty icon={Scale} title="No rules yet">
              A rule can forbid a tool, send large refunds to finance, or let a routine write go
              ahead unasked.
            </Empty>
          ) : (
            <ol className="boxed-list" aria-label="Rules">
              {items.map((rule) => (
                <RuleRow key={rule.id} rule={rule} />
              ))}
            </ol>
          )
        }
      </Loaded>
      <Defaults />
      <Section title="Test a call" description="See what the rules would do. Nothing is called.">
        <Card>
          <CallTester />
        </Card>
      </Section>
    </Page>
  )
}
