import { useEffect, useEffectEvent } from 'react'

/** Acts on a key pressed with Ctrl or ⌘, anywhere but in a dialog. */
export function useShortcut(
  { key, shift = false }: { key: string; shift?: boolean },
  act: () => void,
) {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!(event.ctrlKey || event.metaKey) || event.shiftKey !== shift) return
    if (event.key.toLowerCase() !== key || document.querySelector(':modal')) return
    event.preventDefault()
    act()
  })

  useEffect(() => {
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  }, [])
}
