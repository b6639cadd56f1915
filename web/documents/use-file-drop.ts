import { type DragEvent, useState } from 'react'

const holdsFiles = (event: DragEvent) => event.dataTransfer.types.includes('Files')

/** Spread the result on an element to let it take files. It has `data-dragging` while they hover. */
export function useFileDrop(onFiles: ((files: File[]) => void) | undefined) {
  const [isOver, setIsOver] = useState(false)

  /** The innermost target takes a drop, and nothing behind an open dialog does. */
  function claim(event: DragEvent) {
    if (!holdsFiles(event) || event.defaultPrevented) return false
    // Even if we do not take it, or the browser would leave the page to show the file.
    event.preventDefault()
    const dialog = (event.target as Element).closest('dialog')
    const isTaken = onFiles !== undefined && (!dialog || dialog.contains(event.currentTarget))
    event.dataTransfer.dropEffect = isTaken ? 'copy' : 'none'
    return isTaken
  }

  return {
    'data-dragging': isOver || undefined,
    onDragOver: (event: DragEvent) => setIsOver(claim(event)),
    onDragLeave(event: DragEvent) {
      if (!event.currentTarget.contains(event.relatedTarget as Node | null)) setIsOver(false)
    },
    onDrop(event: DragEvent) {
      setIsOver(false)
      if (claim(event)) onFiles?.([...event.dataTransfer.files])
    },
  }
}
