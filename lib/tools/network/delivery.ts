import { type ErrorCode, RetinueError } from '../../kernel/index.ts'

/** Whether the other side got a request. Only one that surely never left is free of its price. */
export type Delivery = 'unsent' | 'unknown' | 'received'

/** A failure that says how far its request came. Any other `RetinueError` came before sending. */
export class DeliveryError extends RetinueError {
  readonly delivery: Delivery

  constructor(code: ErrorCode, message: string, delivery: Delivery) {
    super(code, message)
    this.delivery = delivery
  }
}
