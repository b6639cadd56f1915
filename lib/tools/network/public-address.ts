import { isIP } from 'node:net'
import ipaddr from 'ipaddr.js'

const globalUnicast = ipaddr.IPv6.parseCIDR('2000::/3')
const carriersOfIPv4 = ['::ffff:0:0/96', '64:ff9b::/96'].map((range) =>
  ipaddr.IPv6.parseCIDR(range),
)

/** Azure serves a machine's own configuration from an address that looks public. */
const azurePlatform = '168.63.129.16'

/** Only ordinary addresses of the internet pass, so a range that nobody thought of is refused. */
export function isPublicAddress(text: string): boolean {
  if (!isIP(text) || !ipaddr.isValid(text)) return false
  const address = ipaddr.parse(text)
  if (address instanceof ipaddr.IPv4) return address.range() === 'unicast' && text !== azurePlatform

  // Such an address leads wherever the IPv4 address in its last four bytes does.
  if (carriersOfIPv4.some((range) => address.match(range))) {
    return isPublicAddress(address.toByteArray().slice(12).join('.'))
  }
  return address.match(globalUnicast) && address.range() === 'unicast'
}
