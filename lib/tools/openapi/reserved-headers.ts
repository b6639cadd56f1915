const reserved = new Set([
  ...['authorization', 'cookie', 'host', 'forwarded', 'x-real-ip', 'idempotency-key'],
  ...['accept', 'accept-encoding', 'connection', 'transfer-encoding'],
  ...['content-type', 'content-length', 'content-encoding'],
  // With these, a call that the rules took for one operation would run another.
  ...['x-http-method', 'x-http-method-override', 'x-method-override'],
  ...['x-original-url', 'x-rewrite-url'],
])

/** A header that a model may not set, whatever the spec offers. */
export const isReservedHeader = (name: string) =>
  reserved.has(name.toLowerCase()) || /^(proxy|x-forwarded)-/i.test(name)
