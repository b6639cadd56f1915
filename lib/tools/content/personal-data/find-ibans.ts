import { type Span, spansOf } from './span.ts'

const candidate = /(?<![a-z\d])(?=([a-z]{2}\d{2}(?:[ -]?[a-z\d]){11,30}))/dgi

const countriesByLength = {
  15: 'NO',
  16: 'BE',
  18: 'DK FI FK FO GL NL SD',
  19: 'MK SI',
  20: 'AT BA EE KZ LT LU MN XK',
  21: 'CH HR LI LV',
  22: 'BG BH CR DE GB GE IE ME RS VA',
  23: 'AE GI IL IQ OM SO TL',
  24: 'AD CZ ES MD PK RO SA SE SK TN VG',
  25: 'LY PT ST',
  26: 'IS TR',
  27: 'BI DJ FR GR IT MC MR SM',
  28: 'AL AZ BY CY DO GT HN HU LB NI PL SV',
  29: 'BR EG PS QA UA',
  30: 'JO KW MU YE',
  31: 'MT SC',
  32: 'LC',
  33: 'RU',
}

const lengths = new Map(
  Object.entries(countriesByLength).flatMap(([length, countries]) =>
    countries.split(' ').map((country) => [country, Number(length)] as const),
  ),
)

function passesChecksum(iban: string): boolean {
  const digits = [...iban.slice(4), ...iban.slice(0, 4)].map((char) => Number.parseInt(char, 36))
  return BigInt(digits.join('')) % 97n === 1n
}

/** The country says how long its numbers are, and so where the next word begins. */
export function* findIbans(text: string): Generator<Span> {
  for (const [start, mostEnd] of spansOf(text, candidate)) {
    const length = lengths.get(text.slice(start, start + 2).toUpperCase())
    if (!length) continue
    const chars = [...text.slice(start, mostEnd).matchAll(/\w/g)].slice(0, length)
    const end = start + (chars.at(-1)?.index ?? 0) + 1
    const isWhole = chars.length === length && !/[a-z\d]/i.test(text.charAt(end))
    if (isWhole && passesChecksum(chars.join(''))) yield [start, end]
  }
}
