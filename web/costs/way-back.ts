import { useEffect } from 'react'
import { useAddress } from './address.ts'

let lastScreen: { href: string; label: string } | undefined

/** Makes this screen, with its period and filters, the one that the list of calls leads back to. */
export function useAsWayBack(label: string) {
  const href = useAddress().hrefWith({})
  useEffect(() => {
    lastScreen = { href, label }
  }, [href, label])
}

/** There is none for someone who came straight to the calls. */
export const wayBack = () => lastScreen
