import { useLocation, useSearchParams } from 'wouter'
import { noOwnerKey, OwnerAxis, type OwnerQuery } from '../../lib/money/reports/schema.ts'

type Params = Record<string, string | undefined>

/** A path with those of these parameters that have a value. */
export function hrefOf(path: string, params: Params) {
  const given = Object.entries(params).flatMap(([name, value]) => (value ? [[name, value]] : []))
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path
}

export const callsHref = (query: Params) => hrefOf('/costs/calls', query)

export const only = (axis: OwnerAxis, key: string | null): OwnerQuery => ({
  [axis]: key ?? noOwnerKey,
})

/** What a finance screen shows is in its address, so it can be shared and gone back to. */
export function useAddress() {
  const [path, navigate] = useLocation()
  const [search] = useSearchParams()
  const params: Params = Object.fromEntries(search)
  const narrowed = OwnerAxis.options.filter((axis) => params[axis])
  const owners: OwnerQuery = Object.fromEntries(narrowed.map((axis) => [axis, params[axis]]))
  const hrefWith = (changes: Params) => hrefOf(path, { ...params, ...changes })
  const change = (changes: Params) => navigate(hrefWith(changes), { replace: true })
  return { params, narrowed, owners, hrefWith, change }
}
