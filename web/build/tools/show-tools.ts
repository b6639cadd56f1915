export const toolsId = 'tools'

/** A frame later, as a new page first scrolls to its top and a closing dialog moves the focus. */
export function showTools() {
  requestAnimationFrame(() => {
    const section = document.getElementById(toolsId)
    const fault = section?.querySelector<HTMLElement>('[data-mends]')
    const target = fault ?? section
    target?.focus({ preventScroll: true })
    target?.scrollIntoView({ block: fault ? 'center' : 'start' })
  })
}

/** The notice of an expired token leads here. */
export function showToolsIfAddressed(section: HTMLElement | null) {
  if (section && location.hash === `#${toolsId}`) showTools()
}
