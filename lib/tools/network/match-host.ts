const withoutFinalDot = (hostname: string) => hostname.replace(/\.$/, '')

/** `URL` has by now turned decimal, octal and hex addresses into dotted ones, and names to ASCII. */
export const hostnameOf = (url: URL) => withoutFinalDot(url.hostname)

export const portOf = (url: URL) => Number(url.port || (url.protocol === 'https:' ? 443 : 80))

function matches(entry: string, url: URL) {
  const [, wildcard, host, port] = /^(\*\.)?(.*?)(?::(\d+))?$/s.exec(entry) ?? []
  if (port && Number(port) !== portOf(url)) return false
  if (!URL.canParse(`http://${host}`)) return false

  const listed = hostnameOf(new URL(`http://${host}`))
  return wildcard ? hostnameOf(url).endsWith(`.${listed}`) : hostnameOf(url) === listed
}

/** Whether an entry names the URL's host. One with no port fits every port. `*` names no host. */
export const namesHost = (entries: string[], url: URL) =>
  entries.some((entry) => entry !== '*' && matches(entry, url))
