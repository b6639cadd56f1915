import { expect, it } from 'vitest'
import { axisOf, positionOf } from '../../../web/runs/page/span.ts'

const minuteMs = 60_000
const day = 24 * 60

const stamp = (minute: number) => new Date(minute * minuteMs).toISOString()

const run = (kind: string, from: number, to?: number, more = {}) => ({
  id: `${kind} ${from}`,
  parentId: 'root',
  kind,
  createdAt: stamp(from),
  finishedAt: to === undefined ? null : stamp(to),
  ...more,
})

const positionsOn = (axis, minutes: number[]) =>
  minutes.map((minute) => Number(positionOf(minute * minuteMs, axis).toFixed(3)))

it("draws a day's wait for an approval short, and the work around it to scale", () => {
  const asking = run('agent', 0, day + 2, { id: 'asking' })
  const below = [asking, run('request', 1, day + 1, { parentId: 'asking' })]

  const axis = axisOf(run('flow', 0, day + 4), below, 0)

  expect(positionsOn(axis, [0, 1, day + 1, day + 2, day + 4])).toEqual([0, 0.2, 0.4, 0.6, 1])
})

it('keeps a wait to scale while another run is at work', () => {
  const axis = axisOf(run('flow', 0, 100), [run('wait', 0, 50), run('agent', 0, 100)], 0)

  expect(positionsOn(axis, [25, 50])).toEqual([0.25, 0.5])
})

it("ends no earlier than the newest run began, although the browser's clock is behind", () => {
  const axis = axisOf(run('agent', 10), [run('agent', 12)], 9 * minuteMs)

  expect(positionsOn(axis, [10, 12])).toEqual([0, 1])
})
