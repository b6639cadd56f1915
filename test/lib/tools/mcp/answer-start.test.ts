import { expect, it } from 'vitest'
import { limits } from '../../../../lib/kernel/index.ts'
import { keepAnswerStart } from '../../../../lib/tools/mcp/answer-start.ts'

const pieces = ['a', '"', '\\', '\n', '\u0001', 'é', '日', '\\u', '"text":"']

it('reads a true start, longer than any result, wherever the cut falls in an escape or a letter', async () => {
  let seed = 7
  function pick() {
    seed = (seed * 48_271) % 2_147_483_647
    return pieces[seed % pieces.length]
  }
  for (let round = 0; round < 30; round++) {
    const text = Array.from({ length: 50 }, pick).join('').repeat(3000)
    const { watch, read } = keepAnswerStart()
    await watch(Response.json({ result: { content: [{ type: 'text', text }] } })).arrayBuffer()

    const start = read()
    expect(text.startsWith(start), `round ${round}`).toBe(true)
    expect(Buffer.byteLength(start)).toBeGreaterThan(limits.toolResultBytes)
  }
})
