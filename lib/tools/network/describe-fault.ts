const wordsByCode: [RegExp, string][] = [
  [/^(ENOTFOUND|EAI_\w+|ENODATA)$/, 'was not found. Check the spelling of its name'],
  [/^ECONNREFUSED$/, 'refused the connection. Check that it is running, and its port'],
  [/^(EHOSTUNREACH|ENETUNREACH|ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT)$/, 'could not be reached'],
  [/CERT|^UNABLE_TO_/, 'has a TLS certificate that cannot be trusted'],
  [/^ERR_(SSL|TLS)_/, 'does not speak TLS as expected. Check for http:// and https://'],
  [/^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_\w+)$/, 'closed the connection early'],
  [/^(HPE_|Z_|ERR__ERROR_|UND_ERR_HEADERS_OVERFLOW)/, 'gave an answer that cannot be read'],
]

function codeOf(error: unknown): string {
  if (!(error instanceof Error)) return ''
  return 'code' in error && typeof error.code === 'string' ? error.code : codeOf(error.cause)
}

/** Ends a sentence about a host. It goes by the error's code, as a message may quote the request. */
export function describeFault(error: unknown): string {
  const code = codeOf(error)
  return wordsByCode.find(([pattern]) => pattern.test(code))?.[1] ?? 'gave no usable answer'
}
