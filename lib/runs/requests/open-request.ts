import { announce, transact, type Write } from '../../aws/index.ts'
import { excerptOf } from '../brief.ts'
import type { RunDeps } from '../deps.ts'
import type { Question } from '../errand.ts'
import type { Run } from '../records/run.ts'
import { closeRequest, findRequest, putRequest } from './store.ts'

export const requestOpened = 'run.asked'

function addresseeOf({ approver }: Question, run: Run): string {
  if (approver.kind === 'starter') return run.principalId
  return approver.kind === 'role' ? approver.role : approver.personId
}

/** The writes that put a request in its approver's inbox. */
export function openRequest(
  deps: RunDeps,
  run: Run,
  { question, text, expiresAt }: { question: Question; text: string; expiresAt: number },
): Write[] {
  const { tenantId, id, chain, principalId: starterId } = run
  const addressee = addresseeOf(question, run)
  const createdAt = deps.clock.now()
  const threadId = run.job?.threadId
  const request = { tenantId, id, question, addressee, chain, starterId, createdAt, expiresAt }
  return [
    putRequest(deps.table, { ...request, threadId, excerpt: excerptOf(text), status: 'open' }),
    announce(
      deps,
      tenantId,
      { kind: 'system' },
      {
        type: requestOpened,
        subject: { kind: 'run', id, name: chain.at(-1)?.name },
        details: { addressee, asks: question.asks },
      },
    ),
  ]
}

/** Closes the request, unless a person got there first, and answers it as it then stands. */
export async function settleRequest(deps: RunDeps, run: Run, status: 'timed_out' | 'withdrawn') {
  await transact(closeRequest(deps.table, run, { status }))
  return findRequest(deps.table, run)
}
