import { invalidInput, RetinueError } from '../../kernel/index.ts'
import { isLegalServer, isReserved, serverFor } from './names.ts'
import type { StoredEntry } from './store.ts'

const isSame = (one: string, other: string) => one.toLowerCase() === other.toLowerCase()

const taken = (message: string) =>
  new RetinueError('already_exists', message, { fields: [{ field: 'name', message }] })

export function checkName(name: string, others: StoredEntry[]): void {
  if (isReserved(name)) {
    const message = `Retinue's own tools begin with "${name.toLowerCase()}". Choose another name.`
    throw invalidInput([{ field: 'name', message }])
  }
  const twin = others.find((other) => isSame(other.name, name))
  if (twin) throw taken(`The registry already has ${twin.name}. Choose another name.`)
}

/** A name that is legal is its own server. Two others that would come to the same are told apart. */
export function chooseServer(name: string, others: StoredEntry[]): string {
  checkName(name, others)
  for (let attempt = 0; ; attempt++) {
    const server = serverFor(name, attempt)
    const holder = others.find((other) => isSame(other.server, server))
    if (!holder) return server
    if (isLegalServer(name)) {
      throw taken(`The tools of ${holder.name} begin with "${holder.server}". Choose another name.`)
    }
  }
}
