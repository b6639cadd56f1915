import type { Package, Parameter, ScriptParameter } from '../../schema.ts'

/** A form has no field for fractions, so they are given as text. */
function asInput({ type, default: usual, ...rest }: ScriptParameter): Parameter {
  if (type !== 'number') return { ...rest, type, default: usual }
  return { ...rest, type: 'string', default: usual === undefined ? undefined : String(usual) }
}

/** The typed inputs that a package's scripts imply. One is required only if every script needs it. */
export function scriptInputs({ scripts = [] }: Pick<Package, 'scripts'>): Parameter[] {
  const isAlwaysNeeded = (name: string) =>
    scripts.every(({ parameters }) => parameters.some((p) => p.name === name && p.required))

  const byName = new Map<string, Parameter>()
  for (const parameter of scripts.flatMap(({ parameters }) => parameters)) {
    const { name } = parameter
    // Every agent is given a task already.
    if (name === 'task' || byName.has(name)) continue
    byName.set(name, { ...asInput(parameter), required: isAlwaysNeeded(name) })
  }
  return [...byName.values()]
}
