import { placeholder } from './placeholders/schema.ts'

/** One pass with a function, so `$&` or `{{other}}` inside a value stays as it was typed. */
export const fillTemplate = (template: string, values: Map<string, string>) =>
  template.replace(placeholder, (_, name: string) => values.get(name) ?? '')

/** The filled template's size, found without building it: a placeholder may repeat many times. */
export function filledBytes(template: string, values: Map<string, string>): number {
  const sizes = new Map([...values].map(([name, value]) => [name, Buffer.byteLength(value)]))
  let bytes = Buffer.byteLength(template.replace(placeholder, ''))
  for (const [, name = ''] of template.matchAll(placeholder)) bytes += sizes.get(name) ?? 0
  return bytes
}
