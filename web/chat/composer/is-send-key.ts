import type { KeyboardEvent } from 'react'

export const hasKeyboard = () => matchMedia('(pointer: fine)').matches

/** Enter sends. On a touch screen, with Shift, or while composing a character, it does not. */
export function isSendKey(event: KeyboardEvent) {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return false
  return event.ctrlKey || event.metaKey || hasKeyboard()
}
