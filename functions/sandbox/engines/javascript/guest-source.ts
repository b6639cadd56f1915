import { guestAbort } from './guest/abort.ts'
import { guestBytes } from './guest/bytes.ts'
import { guestClone } from './guest/clone.ts'
import { guestCrypto } from './guest/crypto.ts'
import { guestFetch } from './guest/fetch.ts'
import { guestFiles } from './guest/files.ts'
import { guestFormat } from './guest/format.ts'
import { guestLocales } from './guest/locales.ts'
import { guestProcess } from './guest/process.ts'
import { guestReadline } from './guest/readline.ts'
import { guestRequire } from './guest/require.ts'
import { startGuest } from './guest/start.ts'
import { guestTimers } from './guest/timers.ts'
import { guestUrls } from './guest/urls.ts'

const parts = {
  guestAbort,
  guestBytes,
  guestClone,
  guestCrypto,
  guestFetch,
  guestFiles,
  guestFormat,
  guestLocales,
  guestProcess,
  guestReadline,
  guestRequire,
  guestTimers,
  guestUrls,
}

const partsSource = Object.entries(parts).map(([name, part]) => `${name}: ${part}`)

/**
 * The small Node that scripts see. The functions of `guest/` run inside QuickJS, from their text,
 * so each may use only its arguments and the language's own globals, and import only types.
 * `__name` is a helper that tsx writes into functions.
 */
export const guestSource = `(bridge, compile) => {
  'use strict'
  const __name = (named) => named
  return (${startGuest})(bridge, compile, { ${partsSource.join(',\n')} }, (path) => import(path))
}`
