import { join } from 'node:path'
import type { Mailer } from '../../lib/aws/index.ts'
import { type Clock, newId } from '../../lib/kernel/index.ts'
import { writeAtomically } from './files.ts'

// Mail holds names that users chose, and a terminal would obey escape sequences in them.
const printable = (text: string) => text.replace(/[^\P{Cc}\n]/gu, ' ')

/** Sends nothing: shows each mail, and keeps it in a file. The names sort by time. */
export function outboxMailer(folder: string, clock: Clock, print: (text: string) => void): Mailer {
  return {
    async send({ to, subject, text }) {
      const letter = printable(`To: ${to}\nSubject: ${subject}\n\n${text}`)
      await writeAtomically(join(folder, `${newId('mail', clock.now())}.txt`), `${letter}\n`)
      print(`\n┌ Mail, kept in the outbox\n${letter.replace(/^/gm, '│ ')}\n└`)
    },
  }
}
