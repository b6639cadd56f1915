import { legacyHookDecode } from '@exodus/bytes/encoding.js'
import sniffEncoding from 'html-encoding-sniffer'

/** As a browser does: by the byte order mark, then the header, then a page's own `<meta>`. */
export function decodeDeclared(bytes: Uint8Array, charset: string | undefined, isHtml: boolean) {
  const options = { transportLayerEncodingLabel: charset, defaultEncoding: 'UTF-8' }
  return legacyHookDecode(bytes, sniffEncoding(isHtml ? bytes : new Uint8Array(), options))
}
