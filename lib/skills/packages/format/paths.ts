import { limits } from '../../../kernel/index.ts'
import { type Folder, refusal, skillMdPath } from './folder.ts'

/** What macOS, Windows and git leave in a folder, unasked. */
const litter = /^(__MACOSX|\.git|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini)$/i

export const isLitter = (path: string) => path.split('/').some((part) => litter.test(part))

export const quoted = (path: string) => JSON.stringify(path.slice(0, 100))

/** The path without its `./`. Refused if it could lead out of the folder once it is exported. */
export function safePath(written: string): string {
  const parts = written.split('/').filter((part) => part !== '' && part !== '.')
  // Windows drops the spaces at the end of a name, so ".. " climbs too.
  const climbs = parts.some((part) => /^\.\.[. ]*$/.test(part))
  const path = parts.join('/')
  if (climbs || written.startsWith('/') || /^[a-z]:/i.test(path) || /\p{Cc}/u.test(path)) {
    throw refusal(`The zip has an unsafe path, ${quoted(written)}. Zip the skill's folder alone.`)
  }
  return path
}

const isSkillMd = (path: string) => /(^|\/)skill\.md$/i.test(path)
const depthOf = (path: string) => path.split('/').length

/** The SKILL.md nearest the top. Deeper ones are examples or templates of that package. */
function findSkillMd(paths: string[]): string {
  const all = paths.filter(isSkillMd)
  const leastDepth = Math.min(...all.map(depthOf))
  const [first, second] = all.filter((path) => depthOf(path) === leastDepth)
  if (!first) throw refusal('The zip has no SKILL.md. Zip the folder that holds it.')
  if (second) {
    throw refusal(
      `The zip has more than one SKILL.md: ${quoted(first)} and ${quoted(second)}. Import one skill at a time.`,
    )
  }
  return first
}

/** On macOS and Windows, names that differ only in case are one file. */
function refuseClashes(paths: string[]): void {
  const keyOf = (path: string) => path.normalize().toLowerCase()
  const keys = paths.map(keyOf)
  const clash = paths.find((path, index) => {
    const key = keyOf(path)
    return keys.indexOf(key) < index || keys.some((other) => other.startsWith(`${key}/`))
  })
  if (clash) throw refusal(`The zip has ${quoted(clash)} twice. Remove or rename one of them.`)
}

/** The files by their paths from the folder that holds SKILL.md. */
export function placeFiles(files: [path: string, bytes: Uint8Array][]): Folder {
  const paths = files.map(([path]) => path)
  refuseClashes(paths)
  const skillMd = findSkillMd(paths)
  const root = skillMd.slice(0, -skillMdPath.length)

  const folder: Folder = new Map()
  for (const [path, bytes] of files) {
    if (!path.startsWith(root)) {
      throw refusal(`${quoted(path)} is outside the skill's folder. Zip ${quoted(root)} alone.`)
    }
    if (path.length - root.length > limits.packagePathChars) {
      throw refusal(`${quoted(path)}… is over ${limits.packagePathChars} characters. Shorten it.`)
    }
    folder.set(path === skillMd ? skillMdPath : path.slice(root.length), bytes)
  }
  return folder
}
