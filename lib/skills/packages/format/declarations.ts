import { type FieldError, invalidInput } from '../../../kernel/index.ts'
import { parameterFaults } from '../../check-operation.ts'
import type { Declarations } from '../../schema.ts'

// The format allows no keys of our own at the top, and only text as values under `metadata`.
// So each declaration is one text there, and tools are in the format's own `allowed-tools`.
export const metadataKeys = {
  variables: 'retinue-variables',
  egress: 'retinue-egress',
  inputs: 'retinue-inputs',
} as const

export const toolsKey = 'allowed-tools'

/** Splits at spaces and commas, but not inside the brackets of `Bash(git add:*)`. */
export const splitWords = (text: string): string[] => text.match(/(?:\([^()]*\)|[^\s,])+/g) ?? []

function* variableFaults({ variables }: Declarations): Generator<FieldError> {
  for (const [index, variable] of variables.entries()) {
    const field = `variables.${index}`
    if (variables.findIndex(({ name }) => name === variable.name) < index) {
      yield { field: `${field}.name`, message: `Two variables are named ${variable.name}.` }
    }
    if (variable.secret && variable.default) {
      const message = 'A secret takes no default, as anyone who has the package could read it.'
      yield { field: `${field}.default`, message }
    }
  }
}

function* inputFaults({ inputs }: Declarations): Generator<FieldError> {
  yield* parameterFaults(inputs, 'inputs')
  const index = inputs.findIndex(({ name }) => name === 'task')
  if (index < 0) return
  const message = 'Every agent is given a task already. Choose another name for this input.'
  yield { field: `inputs.${index}.name`, message }
}

export function checkDeclarations(declarations: Declarations): void {
  const faults = [...variableFaults(declarations), ...inputFaults(declarations)]
  if (faults.length > 0) throw invalidInput(faults)
}
