import type { Outcome, WebAnswer, WebRequest } from '../messages.ts'
import type { Stream } from '../output.ts'

/** The only two things that code can do beyond its files. */
export type Outside = {
  print(stream: Stream, text: string): void
  request(request: WebRequest): Promise<WebAnswer>
}

/** By absolute path. */
export type Files = Map<string, Uint8Array>

/** What an engine runs a program on. It leaves its changes in `files`. */
export type Machine = Outside & {
  files: Files
  /** Folders that hold no file, and exist all the same. */
  folders: Set<string>
  readOnlyFolder: string
  cwd: string
  variables: Record<string, string>
  stdin: string
  memoryBytes: number
}

export type Ending = Outcome['ending']

export const isWithin = (folder: string, path: string) =>
  path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`)
