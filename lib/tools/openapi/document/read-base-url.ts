import { listOf, objectOf, ownValue, textOf } from '../../json-object.ts'
import type { Operation } from '../operations/list-operations.ts'
import type { Spec } from './spec.ts'

function firstServer(servers: unknown) {
  const { url, variables } = objectOf(listOf(servers)[0])
  const defaultOf = (_: string, name: string) =>
    textOf(objectOf(ownValue(objectOf(variables), name)).default).slice(0, 200)
  return textOf(url)
    .slice(0, 2000)
    .replace(/\{([^{}]*)\}/g, defaultOf)
    .replace(/\/$/, '')
}

function swaggerServer({ root }: Spec) {
  const schemes = listOf(root.schemes)
  const scheme = schemes.includes('http') && !schemes.includes('https') ? 'http' : 'https'
  const origin = textOf(root.host) && `${scheme}://${textOf(root.host)}`
  return `${origin}${textOf(root.basePath)}`
}

function serverOf(spec: Spec, operations: Operation[]) {
  if (spec.isSwagger) return swaggerServer(spec)
  const main = firstServer(spec.root.servers)
  const servers = new Set(
    operations.map(({ fields, item }) => firstServer(fields.servers ?? item.servers) || main),
  )
  if (servers.size > 1) {
    spec.warn('Some operations name a server of their own. Every call goes to the base URL.')
  }
  return servers.size > 1 && main ? main : ([...servers].find(Boolean) ?? '')
}

/** Where the spec says that the API is. An admin confirms it, or gives another. */
export function readBaseUrl(spec: Spec, operations: Operation[]) {
  const server = serverOf(spec, operations)
  if (!URL.canParse(server)) return server.startsWith('/') ? server : undefined
  const { protocol, origin, pathname } = new URL(server)
  return /^https?:$/.test(protocol) ? `${origin}${pathname.replace(/\/$/, '')}` : undefined
}
