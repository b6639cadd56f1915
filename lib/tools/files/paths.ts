import { invalidInput, limits } from '../../kernel/index.ts'

/** Control characters, and those that turn the rest of a name round where it is shown. */
const unprintable = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u

const refusal = (message: string) => invalidInput([{ field: 'path', message }])

/** The one spelling of a path. The area is the root, so `/a.txt` and `./a.txt` are `a.txt`. */
export function areaPath(written: string): string {
  if (written.length > limits.areaPathChars) {
    throw refusal(`A path may have ${limits.areaPathChars} characters at most. Shorten it.`)
  }
  if (unprintable.test(written) || written.includes('\\')) {
    throw refusal('A path may hold no backslash or control character. Part folders with "/".')
  }
  const parts = written
    .normalize()
    .split('/')
    .map((part) => part.trim())
    .filter((part) => part !== '' && part !== '.')
  if (parts.some((part) => /^[. ]+$/.test(part))) {
    throw refusal('A path may not climb with "..". Give one such as "notes/plan.md".')
  }
  if (parts.length === 0 || written.endsWith('/')) {
    throw refusal('Give the name of a file, such as "report.md". Folders need not be made.')
  }
  return parts.join('/')
}

/** A file system, such as the shell's, cannot hold a file and a folder of one name. */
export function refuseFolderClashes(paths: string[]): void {
  const clash = paths.find((path) => paths.some((other) => other.startsWith(`${path}/`)))
  if (clash) throw refusal(`"${clash}" cannot be both a file and a folder. Choose another name.`)
}
