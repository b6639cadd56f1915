import type { FetchLike } from '@modelcontextprotocol/client'
import { guardedFetch } from '../../network/guarded-fetch.ts'
import type { Network } from '../../network/network.ts'

const maxBytes = 64 * 1024

/**
 * For addresses that a server's metadata names. Each request may reach its own host alone, and a
 * private one only if the operator allows it.
 */
export const authorityFetch =
  (network: Network, signal: AbortSignal): FetchLike =>
  (url, init) =>
    guardedFetch(network, { egress: [new URL(url).host], signal, maxBytes })(url, init)
