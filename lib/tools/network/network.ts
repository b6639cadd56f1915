import { lookup } from 'node:dns/promises'

/** What the operator decides about the addresses that tools reach. */
export type Network = {
  /** Each `host:port` may be reached although it is private, by a caller whose list names it. */
  allowHosts: string[]
  /** The IP addresses of a name. */
  resolve(hostname: string): Promise<string[]>
}

export const systemNetwork = (allowHosts: string[] = []): Network => ({
  allowHosts,
  resolve: async (hostname) =>
    (await lookup(hostname, { all: true })).map(({ address }) => address),
})
