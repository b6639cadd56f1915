import { startOfEscape, unescapedInPlace } from './json-escapes.ts'
import { findEmails, findIpAddresses } from './personal-data/find-addresses.ts'
import { findCards } from './personal-data/find-cards.ts'
import { findIbans } from './personal-data/find-ibans.ts'
import { findPhones } from './personal-data/find-phones.ts'
import { findSsns } from './personal-data/find-ssns.ts'
import type { Span } from './personal-data/span.ts'
import type { PersonalDataKind } from './schema.ts'

const kinds: Record<PersonalDataKind, { mask: string; find(text: string): Iterable<Span> }> = {
  email: { mask: '[EMAIL]', find: findEmails },
  phone: { mask: '[PHONE]', find: findPhones },
  card: { mask: '[CARD]', find: findCards },
  iban: { mask: '[IBAN]', find: findIbans },
  ssn: { mask: '[SSN]', find: findSsns },
  ip: { mask: '[IP]', find: findIpAddresses },
}

const fullWidthOffset = 0xfee0

/** Each character stands in for one, so a place in this is the same place in the original. */
const plainly = (text: string) =>
  unescapedInPlace(text)
    .replace(/[\uff01-\uff5e]/g, (char) =>
      String.fromCharCode(char.charCodeAt(0) - fullWidthOffset),
    )
    .replace(/[\u00a0\u2000-\u200a\u202f\u3000]/g, ' ')
    .replace(/[\u2010-\u2015\u2212]/g, '-')

/** The text with each piece of personal data of these kinds replaced by the name of its kind. */
export function maskText(chosen: PersonalDataKind[], text: string): string {
  if (chosen.length === 0) return text
  const plain = plainly(text)
  const found = chosen
    .flatMap((kind) =>
      Array.from(kinds[kind].find(plain), ([start, end]) => ({ start, end, kind })),
    )
    .sort((one, other) => one.start - other.start || other.end - one.end)

  let masked = ''
  let done = 0
  for (const { start, end, kind } of found) {
    if (start >= done) masked += text.slice(done, startOfEscape(text, start)) + kinds[kind].mask
    done = Math.max(done, end)
  }
  return masked + text.slice(done)
}
