import { type CodeJob, type Network, SandboxReply } from '../../lib/tools/index.ts'
import { forkConfined, isOutOfMemory, type NodeProgram } from '../processes/fork-confined.ts'
import { answerRequests } from './answer-requests.ts'
import type { Bounds } from './bounds.ts'
import type { FromRunner, Outcome, ToRunner } from './messages.ts'
import { supervise } from './supervise.ts'

type Run = { runner: NodeProgram; network: Network; bounds: Bounds; signal: AbortSignal }

const runnerFlags = [
  '--no-warnings',
  '--disallow-code-generation-from-strings',
  // So that QuickJS meets its own bound on recursion first, and throws an error that names the line.
  '--stack-size=4000',
]

/** Runs JavaScript or shell in a process that serves this job alone. */
export async function runCode(job: CodeJob, run: Run): Promise<SandboxReply> {
  const { script, execArgv = [] } = run.runner
  const program = { script, execArgv: [...execArgv, ...runnerFlags] }
  const child = forkConfined(program, run.bounds.memoryBytes, 'pipe')
  const kill = () => void child.kill('SIGKILL')
  // A message to a runner that has just been stopped is lost, and no fault.
  const send = (message: ToRunner) => child.send(message, () => {})

  const ended = new AbortController()
  const answer = answerRequests(job, { ...run, signal: ended.signal })
  let outcome: Outcome | undefined
  child.on('message', async (message: FromRunner) => {
    if ('request' in message) return send({ id: message.id, answer: await answer(message.request) })
    outcome = message.outcome
    return kill()
  })
  send({ job, bounds: run.bounds })

  const supervised = supervise(child, { ...run, kill })
  const { limit, status, endedBy, printed } = await supervised.finally(() => ended.abort())
  if (limit) return SandboxReply.parse({ ...printed, ending: limit })
  if (outcome) return SandboxReply.parse({ ...printed, ...outcome })

  // What Node prints as it dies names the host's files, so it is not passed on.
  if (isOutOfMemory(endedBy))
    return SandboxReply.parse({ ...printed, stderr: '', ending: 'memory' })
  throw new Error(`The sandbox's runner ended with ${endedBy ?? status}.`)
}
