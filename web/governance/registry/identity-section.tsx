import { limits } from '../../../lib/kernel/limits.ts'
import { Section, TextArea, TextField } from '../../ui/index.ts'

type Identity = { name: string; description: string }

type Props = {
  /** The prefix of its tools, once it has one. */
  server?: string
  values: Identity
  change(changes: Partial<Identity>): void
}

export const IdentitySection = ({ server, values, change }: Props) => (
  <Section title="Identity" description="How builders find it.">
    <div className="stack">
      <TextField
        name="name"
        label="Name"
        required
        maxLength={120}
        hint={
          server
            ? `Its tools’ names still begin with ${server}__, as grants and rules hold them.`
            : 'Its tools are named after it, as in orders__listOrders, so short is best.'
        }
        value={values.name}
        onChange={(name) => change({ name })}
      />
      <TextArea
        name="description"
        label="Description (optional)"
        rows={2}
        maxLength={limits.descriptionChars}
        value={values.description}
        onChange={(description) => change({ description })}
      />
    </div>
  </Section>
)
