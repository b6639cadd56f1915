import { expect, it } from 'vitest'
import { templateWarnings } from '../../../lib/skills/placeholders/schema.ts'

const warningsOf = (template: string) =>
  templateWarnings({ template, parameters: [{ name: 'text' }] }).map(
    ({ field, message }) => `${field}: ${message}`,
  )

it.each([
  'Check {{text}} and {{ text }}.',
  '{{text}} Answer as {"verdict": {"ok": true}} or {{"ok": false}}.',
  '{{text}} Keep {braces} that name no parameter.',
  '{{{text}}}',
])('finds nothing in %s', (template) => {
  expect(warningsOf(template)).toEqual([])
})

it.each([
  ['{{text}} {{ a-b }} {{ a-b }}', [/^template: \{\{ a-b \}\} is not a placeholder/]],
  ['{{text}} {{}}', [/^template: \{\{\}\} is not a placeholder/]],
  ['Check it.', [/^parameters\.0\.name: The prompt never uses text/]],
  ['Check {text}.', [/^template: \{text\} .* write \{\{text\}\}/, /never uses text/]],
  ['Check {{text}.', [/write \{\{text\}\}/, /never uses text/]],
])('reports what is doubtful in %s', (template, expected) => {
  expect(warningsOf(template)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)))
})
