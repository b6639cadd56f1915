import { limits } from '../../../kernel/index.ts'
import { type Script, ScriptParameter } from '../../schema.ts'

type Header = Pick<Script, 'description' | 'parameters' | 'effect'> & { faults: string[] }

const isPreamble = (line: string) => line === '' || /^(#!|['"]use strict['"]|set -)/.test(line)

function* shellComments(lines: string[]) {
  for (const line of lines) {
    if (isPreamble(line)) yield ''
    else if (line.startsWith('#')) yield line.replace(/^#+/, '')
    else return
  }
}

function* javaScriptComments(lines: string[]) {
  let isInBlock = false
  for (const line of lines) {
    if (isInBlock || line.startsWith('/*')) {
      const end = line.indexOf('*/')
      isInBlock = end < 0
      yield (isInBlock ? line : line.slice(0, end)).replace(/^\/?\*+/, '')
    } else if (isPreamble(line)) yield ''
    else if (line.startsWith('//')) yield line.replace(/^\/+/, '')
    else return
  }
}

/** The description, then each tag with the lines that continue it. */
function sectionsOf(source: string, language: Script['language']): string[] {
  const lines = source.split('\n').map((line) => line.trim())
  const comments = language === 'shell' ? shellComments(lines) : javaScriptComments(lines)
  const text = [...comments].map((line) => line.trim()).join('\n')
  return `\n${text}`.split(/\n(?=@)/).map((section) => section.replace(/\s+/g, ' ').trim())
}

function typeOf(written: string) {
  const choices = written.split('|').map((choice) => choice.trim())
  const isEnum = choices.every((choice) => /^(['"]).+\1$/.test(choice))
  if (isEnum) return { type: 'enum', values: choices.map((choice) => choice.slice(1, -1)) }
  return { type: written.trim().toLowerCase() }
}

function defaultOf(type: string, written: string) {
  const text = written.replace(/^(['"])(.*)\1$/, '$2')
  if (type === 'integer' || type === 'number') return Number(text)
  return type === 'boolean' && /^(true|false)$/.test(text) ? text === 'true' : text
}

function fitsItsType({ type, values, default: usual }: ScriptParameter) {
  if (usual === undefined) return true
  if (type === 'integer') return Number.isInteger(usual)
  if (type === 'boolean') return typeof usual === 'boolean'
  return values?.includes(String(usual)) ?? true
}

/** `@param {type} name words`, where an optional name is `[name]` or `[name=default]`. */
const paramTag =
  /^@param (?:\{([^{}]*)\} ?)?(?:\[(\w+)(?: ?= ?([^\]]*))?\]|(\w+))(?: (?:- )?(.*))?$/

function readParameter(tag: string): ScriptParameter | undefined {
  const [, written = 'string', optional, usual, required, words] = paramTag.exec(tag) ?? []
  const shape = typeOf(written)
  const { data } = ScriptParameter.safeParse({
    name: required ?? optional,
    ...shape,
    required: required !== undefined,
    ...(words && { description: words.slice(0, limits.descriptionChars) }),
    ...(usual !== undefined && { default: defaultOf(shape.type, usual) }),
  })
  return data && fitsItsType(data) ? data : undefined
}

function faultsOf(tags: string[], parameters: (ScriptParameter | undefined)[]): string[] {
  if (tags.length > limits.parametersPerSkill) {
    return [`It has more than ${limits.parametersPerSkill} parameters.`]
  }
  return parameters.flatMap((parameter, index) => {
    if (!parameter) return [`"${tags[index]?.slice(0, 60)}" cannot be read.`]
    const isRepeated = parameters.findIndex((other) => other?.name === parameter.name) < index
    return isRepeated ? [`Two parameters are named ${parameter.name}.`] : []
  })
}

/** What the comments at the top of a script say of it. */
export function readHeader(source: string, language: Script['language']): Header {
  const [description = '', ...tags] = sectionsOf(source.slice(0, limits.frontmatterChars), language)
  const has = (name: string) => tags.some((tag) => tag.split(' ')[0] === name)
  const paramTags = tags.filter((tag) => tag.split(' ')[0] === '@param')
  const parameters = paramTags.map(readParameter)
  const faults = faultsOf(paramTags, parameters)

  return {
    description: description.slice(0, limits.descriptionChars),
    // Arguments go by position, so with one parameter dropped the rest would be misplaced.
    parameters: faults.length > 0 ? [] : parameters.filter((each) => each !== undefined),
    ...(has('@readonly') && { effect: 'reads' }),
    ...(has('@writes') && { effect: 'writes' }),
    faults,
  }
}
