/** An unsent or failed call's result is worded for the model. This is the part for a person. */
export function explainEnding(result: string): { isRejected: boolean; reason: string } {
  const [, code, words = result] = /^([a-z_]+): (.*)$/s.exec(result) ?? []
  if (code === 'rejected') {
    const comment = /\n\nComment: (.*)$/s.exec(words)?.[1]
    return { isRejected: true, reason: comment ? `“${comment}”` : '' }
  }
  const reason =
    code === 'tool_denied' ? words.replace(/ Nothing was sent\. Do not.*$/s, '') : words
  return { isRejected: false, reason }
}
