/** A fault in how the host was started. Its message is all that the terminal shows. */
export class SetupError extends Error {
  override readonly name = 'SetupError'
}

export const hasErrno = (error: unknown, code: string) =>
  error instanceof Error && 'code' in error && error.code === code
