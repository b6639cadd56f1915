import variant from '@jitl/quickjs-singlefile-mjs-release-sync'
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from 'quickjs-emscripten-core'
import type { Ending, Machine } from '../machine.ts'
import { eventLoop } from './event-loop.ts'
import { guestSource } from './guest-source.ts'
import { bridgeTo, hostCalls } from './host-calls.ts'
import { installModules } from './modules.ts'

const pageBytes = 2 ** 16
const stackBytes = 2 ** 20
/** Node's own status for a top-level `await` that can never end. */
const unsettled = 13

async function newContext({ memoryBytes }: Machine) {
  // Half of the process's memory. Node, the files and the shell need the rest.
  const wasmMemory = new WebAssembly.Memory({ initial: 256, maximum: memoryBytes / 2 / pageBytes })
  const engine = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }))
  const runtime = engine.newRuntime()
  runtime.setMaxStackSize(stackBytes)
  return runtime.newContext()
}

/** The script's way to the host: one function, which takes and gives JSON text. */
function newBridge(context: QuickJSContext, answer: (request: string) => string) {
  return context.newFunction('host', (request) =>
    context.newString(answer(context.getString(request))),
  )
}

async function run(machine: Machine, main: string, args: string[]): Promise<Ending> {
  // Nothing is disposed of: the whole WebAssembly instance is dropped when the run ends.
  const context = await newContext(machine)
  const loop = eventLoop(machine)
  context.runtime.setInterruptHandler(() => loop.ending() !== undefined)
  const modules = installModules(context, machine)

  const calls = hostCalls(machine, loop, ['node', main, ...args])
  const bridge = newBridge(context, bridgeTo(calls, loop))
  const start = context.unwrapResult(context.evalCode(guestSource, 'node:internal'))
  const guest = context.unwrapResult(
    context.callFunction(start, context.undefined, bridge, modules.compile),
  )

  /** The guest reports its own errors, so one that gets this far has left it no memory to do so. */
  function tell(name: string, value: QuickJSHandle = context.undefined) {
    if (loop.ending() !== undefined) return
    const result = context.callMethod(guest, name, [value])
    if (result.error) loop.end('memory')
    result.dispose()
  }

  tell('start', context.newString(main))
  for (;;) {
    const jobs = context.runtime.executePendingJobs()
    if (jobs.error) tell('fail', jobs.error)
    if (loop.ending() !== undefined) break
    const event = await loop.next()
    if (!event) break
    context.newString(JSON.stringify(event)).consume((text) => tell('receive', text))
  }
  tell('finish', context.newNumber(unsettled))
  return loop.ending() ?? 0
}

export async function runJavaScript(
  machine: Machine,
  main: string,
  args: string[],
): Promise<Ending> {
  try {
    return await run(machine, main, args)
  } catch (error) {
    // Some of the engine's own recursion, such as its parser's, runs out of the host's stack.
    if (error instanceof RangeError && error.message.includes('call stack')) return 'stack'
    if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) return 'memory'
    throw error
  }
}
