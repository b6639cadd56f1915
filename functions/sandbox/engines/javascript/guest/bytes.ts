import type { Host } from './host.ts'

type Source = string | ArrayBuffer | ArrayLike<number>

/** `Buffer`, the text codecs and base64. Node itself does the converting. */
export function guestBytes(host: Host) {
  const argumentsAtOnce = 8192

  function toLatin1(data: Source, encoding: BufferEncoding = 'utf8'): string {
    if (typeof data === 'string') return host('recode', data, encoding, 'latin1')
    const view = new Uint8Array(data as ArrayBuffer)
    const pieces: string[] = []
    for (let start = 0; start < view.length; start += argumentsAtOnce) {
      pieces.push(String.fromCharCode(...view.subarray(start, start + argumentsAtOnce)))
    }
    return pieces.join('')
  }

  class GuestBuffer extends Uint8Array {
    override toString(encoding: BufferEncoding = 'utf8') {
      return host('recode', toLatin1(this), 'latin1', encoding)
    }
  }

  function fromLatin1(text: string) {
    const buffer = new GuestBuffer(text.length)
    for (let index = 0; index < text.length; index++) buffer[index] = text.charCodeAt(index)
    return buffer
  }

  const from = (data: Source, encoding?: BufferEncoding) => fromLatin1(toLatin1(data, encoding))
  const statics = {
    from,
    alloc: (length: number) => new GuestBuffer(length),
    concat: (list: Uint8Array[]) => fromLatin1(list.map((part) => toLatin1(part)).join('')),
    byteLength: (data: Source, encoding?: BufferEncoding) => toLatin1(data, encoding).length,
    isBuffer: (value: unknown) => value instanceof GuestBuffer,
  }

  const globals = {
    Buffer: Object.assign<object, typeof statics>(GuestBuffer, statics),
    TextEncoder: class {
      encode = (text = '') => new Uint8Array(from(text))
    },
    TextDecoder: class {
      decode = (data: Source = []) => from(data).toString()
    },
    btoa: (text: string) => host('recode', text, 'latin1', 'base64'),
    atob: (text: string) => host('recode', text, 'base64', 'latin1'),
  }
  return { toLatin1, fromLatin1, globals }
}
export type Bytes = ReturnType<typeof guestBytes>
