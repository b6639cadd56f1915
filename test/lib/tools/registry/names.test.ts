import { describe, expect, it } from 'vitest'
import { nearMatches } from '../../../../lib/tools/registry/grants/near-matches.ts'
import { isDependency, serverOf } from '../../../../lib/tools/registry/grants/schema.ts'
import { isLegalServer, nameOperations, serverFor } from '../../../../lib/tools/registry/names.ts'

const namesOf = (server: string, keys: string[], earlier = []) =>
  nameOperations(
    server,
    keys.map((key) => ({ key })),
    earlier,
  )

describe("an entry's server", () => {
  it.each([
    ['PetStore-v2', 'PetStore-v2'],
    ['Pet Store (EU)', 'pet_store_eu'],
    ['Café crème', 'cafe_creme'],
    ['a__b_', 'a_b'],
    ['Skill!', expect.stringMatching(/^skill_\w{4}$/)],
    ['Script', expect.stringMatching(/^script_\w{4}$/)],
    ['注文', expect.stringMatching(/^tools_\w{4}$/)],
  ])('is made from %s', (name, server) => {
    expect(serverFor(name)).toEqual(server)
  })
})

describe("a tool's name", () => {
  it('tells two long keys apart that differ in their last letter', () => {
    const [one, other] = namesOf(
      's'.repeat(20),
      ['a', 'b'].map((end) => 't'.repeat(54) + end),
    )

    expect(one.name).not.toBe(other.name)
    expect([one.name.length, other.name.length]).toEqual([64, 64])
  })

  it('goes to the key that is legal as it is, unless another had it first', () => {
    const together = namesOf('s', ['get.item', 'get_item'])
    const inTurn = namesOf('s', ['get_item'], namesOf('s', ['get.item']))

    expect(together[1].name).toBe('s__get_item')
    expect(inTurn[0].name).toMatch(/^s__get_item_\w{8}$/)
  })

  it('is legal, distinct and stable, whatever the names and their order', () => {
    let seed = 7
    const below = (bound: number) => {
      seed = (seed * 48271) % 2147483647
      return seed % bound
    }
    const parts = ['a', 'B', '_', '__', '-', '.', ' ', 'é', '注', '/', 'x'.repeat(30)]
    const text = () =>
      Array.from({ length: 1 + below(4) }, () => parts[below(parts.length)]).join('')

    for (let round = 0; round < 200; round++) {
      const server = serverFor(text())
      const keys = [...new Set(Array.from({ length: 20 }, text))]
      const named = namesOf(server, keys)
      const fewer = namesOf(server, keys.slice(0, 5))

      expect(isLegalServer(server), server).toBe(true)
      expect(new Set(named.map(({ name }) => name)).size).toBe(keys.length)
      expect(
        named.filter(({ name }) => !/^[\w-]{1,64}$/.test(name) || serverOf(name) !== server),
      ).toEqual([])
      expect(namesOf(server, keys.toReversed()).toReversed()).toEqual(named)
      expect(namesOf(server, keys, fewer).slice(0, 5)).toEqual(fewer)
    }
  })
})

it("tells Retinue's tools from other products' words", () => {
  const ours = ['calculate', 'shop__getOrder', 'shop__*', 'mcp__echo']
  const theirs = ['Read', 'Bash(git:*)', 'Bash(rm __pycache__)', '__init__', 'mcp__github__search']

  expect([...ours, ...theirs].filter(isDependency)).toEqual(ours)
})

it('suggests the likest names, and none that is far', () => {
  const names = ['shop__listOrders', 'shop__getOrder', 'calculate']

  expect(nearMatches('Shop__get_order', names)[0]).toBe('shop__getOrder')
  expect(nearMatches('weather__today', names)).toEqual([])
})
