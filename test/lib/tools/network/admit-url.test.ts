import { expect, it } from 'vitest'
import { admitUrl } from '../../../../lib/tools/network/admit-url.ts'
import { AllowHosts } from '../../../../lib/tools/network/schema.ts'

// `admitUrl` only decides. It opens no socket, and its resolver here is a list.
async function isAdmitted(url: string, egress = ['*'], found = ['93.184.216.34'], allowed = '') {
  const network = { allowHosts: AllowHosts.parse(allowed), resolve: async () => found }
  return 'addresses' in (await admitUrl(network, egress, new URL(url)))
}

it.each([
  ...['0.0.0.0', '0', '10.1.2.3', '172.16.0.1', '172.31.255.255', '192.168.0.1', '127.9.9.9'],
  ...['169.254.0.7', '100.64.0.1', '224.0.0.1', '240.0.0.1', '255.255.255.255', '198.18.0.1'],
  ...['192.0.0.8', '192.0.2.1', '203.0.113.1', '167772161', '0xa000001', '012.0.0.1', '10.1'],
  ...['10.0.0.1.', '①⓪.0.0.1', '[::]', '[::1]', '[fe80::1]', '[fd00::1]', '[fec0::1]', '[ff02::1]'],
  ...['[::ffff:10.0.0.1]', '[::10.0.0.1]', '[::ffff:0:a00:1]', '[64:ff9b::a00:1]'],
  ...['[64:ff9b:1::1]', '[2002:a00:1::]', '[2001::1]', '[2001:db8::1]', 'localhost', 'a.localhost'],
])('refuses %s', async (host) => {
  expect(await isAdmitted(`http://${host}/`)).toBe(false)
})

it.each(['93.184.216.34', '172.32.0.1', '[2606:2800::1]', '[64:ff9b::5db8:d822]', 'a.test'])(
  'admits %s',
  async (host) => {
    expect(await isAdmitted(`https://${host}/`)).toBe(true)
  },
)

it('refuses a name if any one of its addresses is private', async () => {
  for (const address of ['10.0.0.1', '::ffff:10.0.0.1', 'fe80::1%eth0', 'nonsense']) {
    expect(await isAdmitted('https://a.test', ['*'], ['93.184.216.34', address])).toBe(false)
  }
})

it.each(['file:///a', 'ftp://a.test', 'data:,a', 'https://me@a.test'])(
  'refuses %s',
  async (url) => {
    expect(await isAdmitted(url)).toBe(false)
  },
)

it.each([
  ['a.test', 'https://A.TEST./x', true],
  ['a.test', 'https://a.test:8443', true],
  ['a.test', 'https://b.a.test', false],
  ['a.test', 'https://a.test.b.test', false],
  ['*.a.test', 'https://c.b.a.test', true],
  ['*.a.test', 'https://a.test', false],
  ['*.a.test', 'https://ba.test', false],
  ['a.test:443', 'https://a.test', true],
  ['a.test:443', 'http://a.test', false],
  ['xn--bcher-kva.test', 'https://bücher.test', true],
])('matches the entry %s against %s', async (entry, url, expected) => {
  expect(await isAdmitted(url, [entry])).toBe(expected)
})

it("lifts the rule for the operator's host and port alone, and only if the list names it", async () => {
  const inside = (url: string, egress: string[]) =>
    isAdmitted(url, egress, ['10.0.0.1'], 'other.test:1, wiki.test:80')

  expect(await inside('http://wiki.test', ['wiki.test'])).toBe(true)
  expect(await inside('http://wiki.test:81', ['wiki.test'])).toBe(false)
  expect(await inside('http://alias.test', ['alias.test'])).toBe(false)
  expect(await inside('http://wiki.test', ['*'])).toBe(false)
})

it.each(['wiki.test', 'http://wiki.test:80', '*:80', 'a:99999'])(
  'does not take %s from the operator',
  (text) => expect(AllowHosts.safeParse(text).success).toBe(false),
)
