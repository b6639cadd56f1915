import { limits } from '../../../../lib/kernel/limits.ts'
import type { Declarations } from '../../../../lib/skills/schema.ts'
import { RowList } from '../../../build/controls/row-list.tsx'
import { ParameterRows } from '../../../build/parameters/parameter-rows.tsx'
import { Section, TextField } from '../../../ui/index.ts'
import { effects } from '../wording.ts'
import { VariableRows } from './variable-rows.tsx'

type Props = { values: Declarations; change(changes: Partial<Declarations>): void }

const lists = {
  egress: {
    noun: 'domain',
    label: 'Domain',
    example: 'api.example.com',
    most: limits.domainsPerPackage,
  },
  tools: { noun: 'tool', label: 'Tool', example: 'Bash(git:*)', most: limits.toolsPerPackage },
}

function NameRows({ list, values, change }: Props & { list: keyof typeof lists }) {
  const { noun, label, example, most } = lists[list]
  return (
    <RowList
      noun={noun}
      rows={values[list]}
      blank={values[list].length < most ? '' : undefined}
      onChange={(rows) => change({ [list]: rows })}
    >
      {(row, replace, index) => (
        <TextField
          name={`${list}.${index}`}
          label={label}
          hideLabel
          required
          spellCheck={false}
          placeholder={example}
          value={row}
          onChange={(text) => replace(text.trimStart())}
        />
      )}
    </RowList>
  )
}

export const DeclarationFields = ({ values, change }: Props) => (
  <>
    <Section
      title="Variables"
      description="Each agent gives its own values. The model reads them when it loads the package, but never a secret."
    >
      <VariableRows rows={values.variables} onChange={(variables) => change({ variables })} />
    </Section>
    <Section
      title="Inputs"
      description="The fields of a form. Without any, people ask in their own words."
    >
      <ParameterRows noun="input" rows={values.inputs} onChange={(inputs) => change({ inputs })} />
    </Section>
    <Section title="Domains" description={effects.egress}>
      <NameRows list="egress" values={values} change={change} />
    </Section>
    <Section title="Tools" description={effects.tools}>
      <NameRows list="tools" values={values} change={change} />
    </Section>
  </>
)
