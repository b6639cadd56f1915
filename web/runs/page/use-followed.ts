import { useQuery } from '@tanstack/react-query'

/** From a run's polled state: its revision, and how often to look at what changes within one. */
export type Pulse = { revision: string; pollMs: number | false }

type Read<Value> = (known: Value | undefined, signal: AbortSignal) => Promise<Value>

type Followed<Value> = { value: Value; revision: string }

export const atOnceMs = 50
const afterFaultMs = 5000

/**
 * Keeps up with one part of a run. Each read builds on the last, and the last read always begins
 * after the run's last change, so nothing is missed when the polling stops. `soonerMs` can
 * ask for a read that the pulse would not.
 */
export function useFollowed<Value>(
  key: string[],
  { revision, pollMs }: Pulse,
  read: Read<Value>,
  soonerMs?: (value: Value) => number | undefined,
) {
  const query = useQuery<Followed<Value>>({
    queryKey: ['followed', ...key],
    async queryFn({ client, queryKey, signal }) {
      const known = client.getQueryData<Followed<Value>>(queryKey)
      return { value: await read(known?.value, signal), revision }
    },
    refetchInterval({ state: { data, error } }) {
      if (error) return afterFaultMs
      if (!data) return pollMs
      return data.revision === revision ? (soonerMs?.(data.value) ?? pollMs) : atOnceMs
    },
    structuralSharing: false,
    gcTime: 0,
  })
  return { data: query.data?.value, error: query.error, refetch: query.refetch }
}
