import { limits, untilAborted } from '../../kernel/index.ts'
import { admitUrl } from './admit-url.ts'
import { DeliveryError } from './delivery.ts'
import type { Network } from './network.ts'
import type { Outgoing } from './outgoing.ts'
import { isRedirect, redirected } from './redirect.ts'
import type { Answer } from './send-pinned.ts'

/** How far a request has got, for the words of an error. */
export type Progress = { url: URL; redirects: number; mayBeSent: boolean }

type Rules = {
  egress: string[]
  egressOfRedirects: string[]
  redirect: RequestRedirect
  signal: AbortSignal
}

/** Sends the request and follows its redirects, admitting each address as if it were the first. */
export async function followRequest(
  network: Network,
  first: Outgoing,
  rules: Rules,
  progress: Progress,
): Promise<Answer> {
  const { sendPinned } = await import('./send-pinned.ts')
  const { signal } = rules

  function refuse(refusal: string) {
    const message = progress.mayBeSent
      ? `${first.url.host} got the request and redirected it, which was not followed. ${refusal}`
      : `${refusal} Nothing was sent.`
    return new DeliveryError('egress_refused', message, progress.mayBeSent ? 'received' : 'unsent')
  }
  function onConnect() {
    progress.mayBeSent = true
  }

  for (let request = first; ; progress.redirects++) {
    signal.throwIfAborted()
    progress.url = request.url
    const egress = request === first ? rules.egress : rules.egressOfRedirects
    // A look-up cannot be cancelled, so only the waiting for it is.
    const admission = await untilAborted(admitUrl(network, egress, request.url), signal)
    if ('refusal' in admission) throw refuse(admission.refusal)

    const answer = await sendPinned(request, { ...admission, signal, onConnect })
    if (!isRedirect(answer) || rules.redirect === 'manual') return answer
    await answer.body?.cancel().catch(() => {})

    if (rules.redirect === 'error') throw refuse('Use the address that it redirects to.')
    if (progress.redirects >= limits.redirects) {
      throw refuse(`A request follows ${limits.redirects} redirects at most.`)
    }
    const next = redirected(request, answer)
    if ('refusal' in next) throw refuse(next.refusal)
    request = next
  }
}
