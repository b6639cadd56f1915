import { ApiError } from '../../api/index.ts'

export const toolsId = 'tools'

/** A frame later, as a new page first scrolls to its top and a closing dialog moves the focus. */
export function showTools() {
  requestAnimationFrame(() => {
    const section = document.getElementById(toolsId)
    const fault = section?.querySelector<HTMLElement>('[data-mends]')
    const target = fault ?? section
    target?.focus({ preventScroll: true })
    target?.scrollIntoView({ block: 'center' })
  })
}

/** The notice of an expired token leads here. */
export function showToolsIfAddressed(section: HTMLElement | null) {
  if (section && location.hash === `#${toolsId}`) showTools()
}

export const isAboutTools = (error: Error | null) =>
  error instanceof ApiError &&
  error.fields.some(({ field }) => /^(tools|tokens|egress|sandbox)\b/.test(field))
