import type { Output } from '../../../../lib/skills/schema.ts'
import { Button, Choices, Notice, TextField } from '../../../ui/index.ts'
import type { OutputForm } from '../output/output-form.ts'
import { blankShape, type Shape } from '../output/shape.ts'
import { ShapeParts, ShapeSelect } from '../output/shape-fields.tsx'
import { outputLabels } from '../output/shape-types.ts'
import type { StepProps } from '../skill-form.ts'

const option = (value: Output['type'], hint: string) => ({
  value,
  label: outputLabels[value],
  hint,
})

const types = [
  option('text', 'Prose, such as a summary or a letter.'),
  option('structured', 'One record, such as a rating with its reason.'),
  option('list', 'Any number of texts, or of records.'),
  option('boolean', 'A verdict that a flow can branch on.'),
]

type ShapeProps = { shape: Shape; isList?: boolean; onChange(shape: Shape): void }

function OutputShape({ shape, isList, onChange }: ShapeProps) {
  const props = { path: 'output', shape, onChange }
  if (shape.type === 'other' && shape.saved !== undefined) {
    const replace = (
      <Button size="small" onClick={() => onChange(blankShape('object', isList))}>
        Replace it with fields
      </Button>
    )
    return (
      <Notice action={replace}>
        This output has a schema that the form cannot show. Saving keeps it as it is.
      </Notice>
    )
  }
  return (
    <>
      {isList && <ShapeSelect {...props} label="Kind of list" onlyLists />}
      <ShapeParts {...props} noun="field" />
    </>
  )
}

export function OutputStep({ form: { output }, change }: StepProps) {
  const edit = (changes: Partial<OutputForm>) => change({ output: { ...output, ...changes } })
  return (
    <>
      <div className="choices-in-columns">
        <Choices
          name="output.type"
          label="The answer is"
          options={types}
          value={output.type}
          onChange={(type) => edit({ type })}
        />
      </div>
      {output.type === 'structured' && (
        <OutputShape shape={output.record} onChange={(record) => edit({ record })} />
      )}
      {output.type === 'list' && (
        <OutputShape isList shape={output.list} onChange={(list) => edit({ list })} />
      )}
      <TextField
        name="output.description"
        label="About the answer (optional)"
        hint="A line for those who use the result."
        value={output.description}
        onChange={(description) => edit({ description })}
      />
    </>
  )
}
