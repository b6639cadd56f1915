import type { CodeJob, SandboxReply } from '../../lib/tools/index.ts'
import type { Bounds } from './bounds.ts'

// What a runner and the process that started it say to each other.

export type WebRequest = {
  url: string
  method: string
  headers: [string, string][]
  body?: Uint8Array
  followsRedirects: boolean
}

export type WebResponse = {
  url: string
  status: number
  statusText: string
  headers: [string, string][]
  body: Uint8Array
}

export type WebAnswer = WebResponse | { refusal: string }

export type Outcome = Omit<SandboxReply, 'stdout' | 'stderr'>

export type ToRunner = { job: CodeJob; bounds: Bounds } | { id: number; answer: WebAnswer }
export type FromRunner = { outcome: Outcome } | { id: number; request: WebRequest }
