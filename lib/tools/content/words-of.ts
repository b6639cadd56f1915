const invisible = /\p{Default_Ignorable_Code_Point}/gu

/** Marks that writers add or leave out at will. Those of Indic scripts, Thai and kana are spelling. */
const accents =
  /[\u0300-\u036f]|[\u0591-\u05bd]|[\u05c1-\u05c2]|[\u064b-\u065f]|[\u1dc0-\u1dff]|\u0640/g

/** Letters that Unicode does not take apart. */
const plainLetters: Record<string, string> = { ø: 'o', ł: 'l', đ: 'd', æ: 'ae', œ: 'oe', ς: 'σ' }

/** These put no spaces round a word or, in Korean, join particles to it. */
const unspaced = [
  'Han',
  'Hiragana',
  'Katakana',
  'Hangul',
  'Thai',
  'Lao',
  'Khmer',
  'Myanmar',
  'Tibetan',
]
  .map((script) => `\\p{sc=${script}}`)
  .join('')

/** Symbols count, so that blocking "C++" does not block "C". */
const word = new RegExp(`[${unspaced}\\p{So}+#]|[[\\p{L}\\p{N}\\p{M}]--[${unspaced}]]+`, 'gv')

/** Normalising sorts each run of marks, in quadratic time. No language stacks this many. */
const heapsOfMarks = /([\p{M}\uff9e\uff9f]{8})[\p{M}\uff9e\uff9f]+/gu

function fold(text: string): string {
  return (
    text
      .replace(heapsOfMarks, '$1')
      .normalize('NFKD')
      .replace(accents, '')
      // By way of upper case, so that "ß" meets "ss".
      .toLowerCase()
      .toUpperCase()
      .toLowerCase()
      .replace(/[øłđæœς]/g, (letter) => plainLetters[letter] ?? letter)
      .normalize('NFC')
  )
}

/** Free of case, accents and width. In a script without spaces each character is a word. */
export const wordsOf = (text: string, forInvisible: '' | ' ' = ''): string[] =>
  fold(text.replace(invisible, forInvisible)).match(word) ?? []

export const hasInvisible = (text: string) => text.search(invisible) !== -1
