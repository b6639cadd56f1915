import './packages.css'
import type { Package } from '../../../lib/skills/schema.ts'
import { Section } from '../../ui/index.ts'
import { ParameterRow } from '../detail/operation-body.tsx'
import { TermRow } from '../detail/term-row.tsx'
import { effects } from './wording.ts'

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

const describeNoInputs = ({ scripts = [], tools }: Package) =>
  scripts.some(({ parameters }) => parameters.length > 0) ||
  tools.some((name) => name.includes('__'))
    ? 'It declares none, so they are taken from what its scripts and tools take.'
    : 'It has no form. People ask in their own words.'

export const DeclaredInputs = ({ skill }: { skill: Package }) => (
  <Section title="Inputs" description="The fields of its agent’s Run form, and of a delegation.">
    {skill.inputs.length === 0 ? (
      <p className="muted">{describeNoInputs(skill)}</p>
    ) : (
      <ul className="boxed-list">
        {skill.inputs.map((input) => (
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
      caveat={effects.egress}
    />
    <Names title="Tools" description="What it asks to use." names={tools} caveat={effects.tools} />
  </>
)
