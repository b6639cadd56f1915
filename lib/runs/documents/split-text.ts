/** From the best place to the worst. */
const borders = ['\n\n', '\n\r\n', '\n', '. ', '。', ' '].map((border) => Buffer.from(border))

const continuesCharacter = (byte = 0) => (byte & 0b1100_0000) === 0b1000_0000

/** Where a piece of this text's start ends. No border is worth making it less than half as long. */
function endOfPiece(bytes: Buffer, mostBytes: number): number {
  if (bytes.length <= mostBytes) return bytes.length
  const half = Math.floor(mostBytes / 2)
  const secondHalf = bytes.subarray(half, mostBytes)
  for (const border of borders) {
    const at = secondHalf.lastIndexOf(border)
    if (at !== -1) return half + at + border.length
  }
  let end = mostBytes
  while (continuesCharacter(bytes[end])) end--
  return end
}

/** Pieces of at most this size, which must hold a character. Joined, they are the text again. */
export function splitText(text: string, mostBytes: number): string[] {
  const pieces: string[] = []
  for (let rest = Buffer.from(text); rest.length > 0; ) {
    const end = endOfPiece(rest, mostBytes)
    pieces.push(rest.toString('utf8', 0, end))
    rest = rest.subarray(end)
  }
  return pieces
}
