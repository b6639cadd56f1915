const safeProtocols = ['http:', 'https:', 'mailto:']

/** The address if a link may lead there. Relative ones may not, as they would point into the app. */
export function safeUrl(href: string): string | undefined {
  if (!URL.canParse(href)) return undefined
  const url = new URL(href)
  return safeProtocols.includes(url.protocol) ? url.href : undefined
}
