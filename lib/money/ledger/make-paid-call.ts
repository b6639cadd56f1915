import { closeCall } from '../calls/close-call.ts'
import { openCall } from '../calls/open-call.ts'
import { type Charge, estimateOf, type OpenCall, type Quote } from './record.ts'

type Opening = Parameters<typeof openCall>

export type PaidCall<Result> = Omit<Opening[1], 'worstCase' | 'floor' | 'quote'> & {
  /** The most that it can cost. */
  quote: Quote
  /** The least that it can make do with, if it can be cut to fit a budget. */
  floor?: bigint
  /** Spends up to `call.held`, once. With no charge, or if it throws, all of that is booked. */
  send(call: OpenCall): Promise<{ result: Result; charge?: Omit<Charge, 'estimated'> }>
}

/** The one way to spend money: hold the worst case on every budget, send once, and settle. */
export async function makePaidCall<Result>(
  deps: Opening[0],
  { send, quote, floor = quote.amount, ...request }: PaidCall<Result>,
): Promise<{ result: Result; amount: bigint }> {
  const call = await openCall(deps, { ...request, quote, floor, worstCase: quote.amount })

  const { result, charge } = await send(call).catch(async (error: unknown) => {
    await closeCall(deps, call, estimateOf(call))
    throw error
  })
  const counted = charge && { ...charge, supplier: quote.supplier, estimated: false }
  const { amount } = await closeCall(deps, call, counted ?? estimateOf(call))
  return { result, amount }
}
