import './packages.css'
import type { Package } from '../../../lib/skills/schema.ts'
import { Section } from '../../ui/index.ts'
import { ParameterRow } from '../detail/operation-body.tsx'
import { TermRow } from '../detail/term-row.tsx'
import { notYet } from './wording.ts'

export function DeclaredVariables({ skill: { variables } }: { skill: Package }) {
  if (variables.length === 0) return null
  return (
    <Section title="Variables" description="Each agent that has the package gives its own values.">
      <ul className="boxed-list">
        {variables.map((variable) => (
          <TermRow key={variable.name} {...variable} type={variable.secret ? 'Secret' : 'Text'}>
            {variable.default && <p className="muted small">By default: {variable.default}</p>}
          </TermRow>
        ))}
      </ul>
    </Section>
  )
}

export const DeclaredInputs = ({ skill: { inputs } }: { skill: Package }) => (
  <Section title="Inputs" description="The fields of its agent’s Run form, and of a delegation.">
    {inputs.length === 0 ? (
      <p className="muted">It has no form. People ask in their own words.</p>
    ) : (
      <ul className="boxed-list">
        {inputs.map((input) => (
          <ParameterRow key={input.name} parameter={input} />
        ))}
      </ul>
    )}
  </Section>
)

function Names(props: { title: string; description: string; names: string[]; caveat: string }) {
  if (props.names.length === 0) return null
  return (
    <Section title={props.title} description={props.description}>
      <div className="stack">
        <ul className="row package-names">
          {[...new Set(props.names)].map((name) => (
            <li key={name}>
              <code>{name}</code>
            </li>
          ))}
        </ul>
        <p className="muted small">{props.caveat}</p>
      </div>
    </Section>
  )
}

export const DeclaredReach = ({ skill: { egress, tools } }: { skill: Package }) => (
  <>
    <Names
      title="Domains"
      description="Where it asks to reach."
      names={egress}
      caveat={notYet.egress}
    />
    <Names title="Tools" description="What it asks to use." names={tools} caveat={notYet.tools} />
  </>
)
