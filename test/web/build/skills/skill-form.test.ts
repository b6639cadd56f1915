import { expect, it } from 'vitest'
import { formOf, skillOf } from '../../../../web/build/skills/skill-form.ts'

const skillWith = (fields: object) => ({
  name: 'rate',
  description: 'Rates.',
  template: 'Rate.',
  invocableBy: 'both',
  parameters: [],
  output: { type: 'text' },
  ...fields,
})

const structured = (schema: object) => skillWith({ output: { type: 'structured', schema } })

it('saves an unedited skill as it was, falsy defaults included', () => {
  const skill = skillWith({
    parameters: [
      { name: 'count', type: 'integer', required: false, default: 0 },
      { name: 'strict', type: 'boolean', required: false, default: false },
      { name: 'tone', type: 'enum', required: true, values: ['warm, kind', 'cold'] },
    ],
  })
  expect(skillOf(formOf(skill), skill)).toEqual(skill)
})

it('shows a plain schema as rows, and keeps what it says beside its properties', () => {
  const skill = structured(
    JSON.parse(`{
      "type": "object", "additionalProperties": false, "required": ["__proto__"],
      "properties": {
        "__proto__": { "type": "number", "description": "A score." },
        "tags": { "items": { "type": "string" }, "type": "array" }
      }
    }`),
  )
  const form = formOf(skill)

  expect(form.outputFields).toEqual([
    { name: '__proto__', type: 'number', description: 'A score.', required: true },
    { name: 'tags', type: 'list', description: '', required: false },
  ])
  expect(skillOf(form, skill)).toEqual(skill)
})

it.each([
  { properties: { score: { type: 'integer', maximum: 5 } } },
  { properties: { items: { type: 'array', items: { type: 'object' } } } },
  { properties: { anything: true } },
  { properties: {}, required: ['constructor'] },
])('offers no rows for %j, and keeps it untouched', (schema) => {
  const form = formOf(structured(schema))
  expect(form.outputFields).toBeUndefined()
  expect(skillOf(form, structured(schema)).output.schema).toBe(schema)
})

it('drops the schema when the output becomes another type', () => {
  const skill = structured({ properties: { score: { type: 'integer' } } })
  expect(skillOf({ ...formOf(skill), outputType: 'list' }, skill).output).toEqual({ type: 'list' })
})
