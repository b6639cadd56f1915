import { sha256 } from '../../kernel/index.ts'
import { separator } from './grants/schema.ts'

const mostNameChars = 64
const suffixChars = 8
/** It leaves a tool's name room for a few letters and a suffix. */
const mostServerChars = 48
const mostDerivedChars = 24

export const isReserved = (name: string) => /^(skill|delegate)$/i.test(name)

/** The tools of packages' scripts begin so. An entry may have this name, and gets another prefix. */
const isTaken = (server: string) => isReserved(server) || /^script$/i.test(server)

/** With an underscore at its end, the separator would be found one place early. */
export const isLegalServer = (name: string) =>
  name.length <= mostServerChars &&
  /^[a-z\d][\w-]*$/i.test(name) &&
  !name.includes(separator) &&
  !name.endsWith('_') &&
  !isTaken(name)

const unaccented = (text: string) => text.normalize('NFKD').replace(/\p{M}/gu, '')

/** The prefix of an entry's tools. Later attempts are for a name whose first choice is taken. */
export function serverFor(name: string, attempt = 0): string {
  if (isLegalServer(name)) return name

  const words = unaccented(name)
    .toLowerCase()
    .match(/[a-z\d]+/g)
  const stem = words?.join('_').slice(0, mostDerivedChars).replace(/_$/, '') ?? 'tools'
  const isPlain = words && !isTaken(stem) && attempt === 0
  return isPlain ? stem : `${stem}_${sha256(name).slice(0, 4 + attempt)}`
}

const legalised = (key: string) => (unaccented(key).match(/[\w-]+/g) ?? []).join('_') || 'operation'

function suffixed(name: string, key: string, attempt: number) {
  const suffix = sha256(`${attempt} ${key}`).slice(0, suffixChars)
  return `${name.slice(0, mostNameChars - suffixChars - 1)}_${suffix}`
}

type Named = { key: string; name: string }

/**
 * Gives each operation a legal name of its own. One that had a name keeps it, and no other takes
 * that name over, since grants and rules hold it.
 */
export function nameOperations<Operation extends { key: string }>(
  server: string,
  operations: Operation[],
  earlier: Named[],
): (Operation & Named)[] {
  const names = new Map(earlier.map(({ key, name }) => [key, name]))
  const taken = new Set(names.values())

  // Keys that are legal as they are choose first, and the order of the list decides nothing.
  const keys = operations.map(({ key }) => key).filter((key) => !names.has(key))
  const isExact = (key: string) => Number(legalised(key) === key)
  for (const key of keys.sort().sort((one, other) => isExact(other) - isExact(one))) {
    const plain = server + separator + legalised(key)
    let name = plain
    for (let attempt = 0; name.length > mostNameChars || taken.has(name); attempt++) {
      name = suffixed(plain, key, attempt)
    }
    names.set(key, name)
    taken.add(name)
  }
  return operations.map((operation) => ({ ...operation, name: names.get(operation.key) ?? '' }))
}
