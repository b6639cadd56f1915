import { DeleteCommand, PutCommand } from '@aws-sdk/lib-dynamodb'
import { beforeEach, expect, it } from 'vitest'
import { migrate } from '../../../lib/lifecycle/index.ts'
import { migrations } from '../../../lib/lifecycle/migrations/migrations.ts'
import { perTenant } from '../../../lib/lifecycle/migrations/per-tenant.ts'
import { eachTenant } from '../../../lib/tenants/index.ts'
import { givenClock } from '../../support/clock.ts'
import { givenDatabase } from '../../support/database.ts'
import { interceptTable } from '../../support/intercept-table.ts'

const { tables, tableName: TableName } = await givenDatabase()
const clock = givenClock()
const deps = { ...tables, clock }
const client = tables.table.getDocumentClient()
const put = (Item) => client.send(new PutCommand({ TableName, Item }))

beforeEach(async () => {
  await client.send(new DeleteCommand({ TableName, Key: { pk: 'MIGRATIONS', sk: 'PROGRESS' } }))
})

/** A migration of some pieces, each of which notes itself and takes a minute. */
const counting = (id, pieces, done) => ({
  id,
  async advance(_deps, cursor = '0') {
    done.push(`${id}${cursor}`)
    clock.skip(60_000)
    return Number(cursor) + 1 < pieces ? String(Number(cursor) + 1) : null
  },
})

it('lists the tenants that were stored before there was a list, across pages of the table', async () => {
  const slugs = ['north', 'east', 'south', 'west']
  for (const slug of slugs) {
    const id = `ten_${slug}`
    await put({ pk: `T#${id}`, sk: 'TENANT', _et: 'Tenant', id, slug, name: slug, createdAt: 1 })
    await put({ pk: `T#${id}#THREAD#1`, sk: 'THREAD', text: 'x'.repeat(390_000) })
  }

  await migrate(deps, { steps: migrations.slice(0, 1) })

  const listed = []
  for await (const { slug } of eachTenant(deps)) listed.push(slug)
  expect(listed).toEqual(slugs.toSorted())
})

it('takes each tenant in turn, in as many pieces as it asks for', async () => {
  const pieces = []
  const step = perTenant('each', async (_deps, tenantId, cursor) => {
    pieces.push([tenantId, cursor])
    return tenantId === 'ten_north' && !cursor ? 'more' : null
  })

  await migrate(deps, { steps: [step] })

  expect(pieces).toEqual([
    ['ten_east', undefined],
    ['ten_north', undefined],
    ['ten_north', 'more'],
    ['ten_south', undefined],
    ['ten_west', undefined],
  ])
})

it('stops when its time is up, goes on from there, and then costs one read', async () => {
  const done = []
  const steps = [counting('a', 3, done), counting('b', 2, done)]

  await migrate(deps, { steps, untilMs: clock.now() + 90_000 })
  expect(done).toEqual(['a0', 'a1'])
  await migrate(deps, { steps })
  expect(done).toEqual(['a0', 'a1', 'a2', 'b0', 'b1'])

  const commands = []
  interceptTable(deps, ({ command }, send) => {
    commands.push(command)
    return send()
  })
  await migrate(deps, { steps })
  expect(commands).toEqual(['GetCommand'])
})

it('repeats only the piece that failed, and runs nothing after it meanwhile', async () => {
  const done = []
  const [first, second] = [counting('a', 2, done), counting('b', 1, done)]
  const broken = {
    ...first,
    advance: (_deps, cursor) => (cursor ? Promise.reject(new Error('Broken')) : first.advance()),
  }

  await expect(migrate(deps, { steps: [broken, second] })).rejects.toThrow('Broken')
  await migrate(deps, { steps: [first, second] })

  expect(done).toEqual(['a0', 'a1', 'b0'])
})

it('lets one of several sweeps do the work', async () => {
  const done = []
  const steps = [counting('a', 3, done)]

  await Promise.all([1, 2, 3].map(() => migrate(deps, { steps })))

  expect(done).toEqual(['a0', 'a1', 'a2'])
})

it.each([
  ['once its lease has lapsed', () => clock.skip(6 * 60_000), {}],
  ['at once on a sole host', () => {}, { isSoleHost: true }],
])('takes over from a process that died, %s', async (_when, wait, options) => {
  const done = []
  const steps = [counting('a', 1, done)]
  await new Promise((begun) => {
    migrate(deps, { steps: [{ id: 'a', advance: () => new Promise(() => begun(null)) }] })
  })

  await migrate(deps, { steps })
  expect(done).toEqual([])
  wait()
  await migrate(deps, { steps, ...options })
  expect(done).toEqual(['a0'])
})
