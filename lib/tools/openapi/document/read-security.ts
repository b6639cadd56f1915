import { type JsonObject, listOf, objectOf, textOf } from '../../json-object.ts'
import type { Operation } from '../operations/list-operations.ts'
import { placeOf } from '../operations/read-parameters.ts'
import { ApiAuth } from '../schema.ts'
import { resolved, type Spec } from './spec.ts'

function apiKeyAuth(label: string, scheme: JsonObject) {
  const name = textOf(scheme.name)
  if (scheme.in === 'cookie') return { type: 'header', name: 'Cookie', prefix: `${name}=` }
  // 2.0 has no bearer scheme, so specs describe one as a key in this header.
  const saysBearer = /bearer|jwt/i.test(`${label} ${textOf(scheme.description)}`)
  if (name.toLowerCase() === 'authorization' && saysBearer) return { type: 'bearer' }
  return { type: scheme.in, name }
}

function authOf(label: string, scheme: JsonObject): ApiAuth | undefined {
  const kind = textOf(scheme.type === 'http' ? scheme.scheme : scheme.type).toLowerCase()
  if (kind === 'apikey') return ApiAuth.safeParse(apiKeyAuth(label, scheme)).data
  if (kind === 'basic') return { type: 'basic' }
  return ['bearer', 'oauth2', 'openidconnect'].includes(kind) ? { type: 'bearer' } : undefined
}

function countUses(spec: Spec, operations: Operation[]) {
  const usesByLabel = new Map<string, number>()
  for (const { fields } of operations) {
    const ways = listOf(fields.security ?? spec.root.security).map((way) =>
      Object.keys(objectOf(way)),
    )
    spec.spend(ways.length + ways.flat().length)
    for (const label of ways.flat()) usesByLabel.set(label, (usesByLabel.get(label) ?? 0) + 1)
    if (ways.length > 0 && ways.every((labels) => labels.length > 1)) {
      spec.warn('Some operations ask for two credentials at once. Calls carry only one.')
    }
  }
  return usesByLabel
}

/** The way to send a token that most operations take, and the places where any key would go. */
export function readSecurity(spec: Spec, operations: Operation[]) {
  const written = objectOf(spec.root.components).securitySchemes ?? spec.root.securityDefinitions
  const usesByLabel = countUses(spec, operations)
  const schemes = Object.entries(objectOf(written))
    .map(([label, scheme]) => ({ label, scheme: objectOf(resolved(spec, scheme)) }))
    .sort((a, b) => (usesByLabel.get(b.label) ?? 0) - (usesByLabel.get(a.label) ?? 0))
  return {
    auth: schemes.map(({ label, scheme }) => authOf(label, scheme)).find(Boolean),
    credentials: new Set(schemes.map(({ scheme }) => placeOf(scheme))),
  }
}
