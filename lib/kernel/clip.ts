/**
 * The text, or as much of it as the size allows, with a note that says so. `wholeBytes` is for a
 * text that is only the start of a longer one.
 */
export function clip(text: string, mostBytes: number, wholeBytes?: number): string {
  const bytes = Buffer.from(text)
  if ((wholeBytes ?? bytes.length) <= mostBytes) return text

  // As a stream, the decoder holds back a character that the cut has split.
  const start = new TextDecoder().decode(bytes.subarray(0, mostBytes), { stream: true })
  return `${start}\n[Cut short: this is only the first ${mostBytes} of ${wholeBytes ?? bytes.length} bytes.]`
}
