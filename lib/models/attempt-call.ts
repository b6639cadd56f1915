import type { Tables } from '../aws/index.ts'
import type { Clock, TenantId } from '../kernel/index.ts'
import { type Cap, closeCall, type Owners, openCall, type Terms } from '../money/index.ts'
import { mostInputTokens } from './input-tokens.ts'
import { ModelFailure } from './model-failure.ts'
import type { OfferedModel } from './models.ts'
import { charge, type Price, quote } from './price.ts'
import type { Measure, Prompt } from './schema.ts'
import { type Outcome, sendOnce } from './send-once.ts'
import { createReplyAssembler, type Delta } from './wire/assemble-reply.ts'
import { toWirePrompt } from './wire/wire-prompt.ts'

/** A reply capped below this is not worth its prompt. */
const floorOutputTokens = 64

export type ModelCall = {
  tenantId: TenantId
  modelId: string
  prompt: Prompt
  owners: Omit<Owners, 'model'>
  /** The model's own cap applies too, and a budget near its limit may lower it. */
  maxOutputTokens?: number
  /** From an earlier reply. It tightens the hold if this prompt extends that one. */
  measure?: Measure
  terms?: Terms
  caps?: Cap[]
  signal?: AbortSignal
  onDelta?(delta: Delta): void
  /** Fires for every attempt, failed ones included. */
  onBooked?(amount: bigint): void
}

function billFor(outcome: Outcome, price: Price, held: bigint) {
  if (outcome.usage) return { ...charge(price, outcome.usage), estimated: false }
  const failure = 'failure' in outcome ? outcome.failure : undefined
  if (failure instanceof ModelFailure && failure.refused) return { amount: 0n, estimated: false }
  return { amount: held, estimated: true }
}

const neverSent = (): Outcome => ({
  failure: new ModelFailure('cancelled', 'The call was stopped.', { refused: true }),
})

/** Holds the worst case, sends the request once, and books what it cost. */
export async function attemptCall(
  deps: Tables & { clock: Clock },
  model: OfferedModel,
  call: ModelCall & Required<Pick<ModelCall, 'signal' | 'onDelta'>>,
): Promise<Outcome> {
  const { tenantId, terms, caps, signal, onDelta } = call
  signal.throwIfAborted()
  const prompt = toWirePrompt(call.prompt)
  const wantedTokens = Math.min(call.maxOutputTokens ?? Infinity, model.maxOutputTokens)
  const cost = quote(model, mostInputTokens(model.id, call.prompt, call.measure))

  const open = await openCall(deps, {
    tenantId,
    owners: { ...call.owners, model: model.id },
    worstCase: cost.worstCase(wantedTokens),
    floor: cost.worstCase(Math.min(floorOutputTokens, wantedTokens)),
    terms,
    caps,
    signal,
  })

  const { provider } = model
  const { callsToolsNatively } = provider
  const assembler = createReplyAssembler({ tools: call.prompt.tools, callsToolsNatively, onDelta })
  const request = {
    prompt,
    maxOutputTokens: cost.outputTokensWithin(open.held, wantedTokens),
    labels: { tenant: tenantId, call: open.callId },
    signal,
  }
  const outcome = signal.aborted ? neverSent() : await sendOnce(provider, request, assembler)

  const { amount } = await closeCall(deps, open, billFor(outcome, model.price, open.held))
  call.onBooked?.(amount)
  return outcome
}
