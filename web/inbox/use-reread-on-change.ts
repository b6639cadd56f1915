import { useEffect, useRef } from 'react'

/** Rereads a list when what the sidebar polls has changed, so that the two agree. */
export function useRereadOnChange(polled: unknown, list: { refetch(): unknown }) {
  const seen = useRef(polled)
  const { refetch } = list
  useEffect(() => {
    if (seen.current !== undefined && seen.current !== polled) void refetch()
    seen.current = polled
  }, [polled, refetch])
}
