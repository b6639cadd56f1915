import type { CommandOperation, CommandParameter } from '../../../../lib/tools/commands/schema.ts'

/**
 * The operation with these parameters, of which one was added, removed or edited. Its arguments
 * follow, so that none names a parameter that is gone and a new one is put to use.
 */
export function withParameters(
  operation: CommandOperation,
  parameters: CommandParameter[],
): CommandOperation {
  const before = operation.parameters
  const added = parameters[before.length]
  if (added) {
    const list = [...operation.arguments, { parameter: added.name }]
    return { ...operation, parameters, arguments: list }
  }

  const at = before.findIndex((parameter, index) => parameter !== parameters[index])
  const oldName = before[at]?.name
  const newName = parameters.length < before.length ? undefined : parameters[at]?.name
  // While "ab" is typed beside "a", both have one name. The later one has the later argument.
  const namesakes = before.filter(({ name }) => name === oldName).length
  const rank = before.slice(0, at).filter(({ name }) => name === oldName).length

  let met = 0
  const list = operation.arguments.flatMap((argument) => {
    if (!('parameter' in argument) || argument.parameter !== oldName) return [argument]
    if (namesakes > 1 && met++ !== rank) return [argument]
    return newName === undefined ? [] : [{ ...argument, parameter: newName }]
  })
  const stdin = operation.stdin === oldName && namesakes === 1 ? newName : operation.stdin
  return { ...operation, parameters, arguments: list, stdin }
}
