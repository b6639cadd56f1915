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

/** On macOS and Windows, names that differ only in case are one. Nor can a file be a folder too. */
function refuseClashes(paths: string[]): void {
  const keys = paths.map((path) => `${path.normalize().toLowerCase()}/`)
  const clash = paths.find((_, index) =>
    keys.some((key, other) => other !== index && key.startsWith(keys[index] ?? '')),
  )
  if (clash) throw refusal(`The zip has ${quoted(clash)} twice. Remove or rename one of them.`)
}

function pathWithin(root: string, path: string): string {
  if (!path.startsWith(root)) {
    throw refusal(`${quoted(path)} is outside the skill's folder. Zip ${quoted(root)} alone.`)
  }
  if (path.length - root.length > limits.packagePathChars) {
    throw refusal(`${quoted(path)}… is over ${limits.packagePathChars} characters. Shorten it.`)
  }
  return path.slice(root.length)
}

/** The files by their paths from the folder that holds SKILL.md. */
export function placeFiles(files: [path: string, bytes: Uint8Array][]): Folder {
  const skillMd = findSkillMd(files.map(([path]) => path))
  const root = skillMd.slice(0, -skillMdPath.length)
  const placed = files.map(
    ([path, bytes]) => [path === skillMd ? skillMdPath : pathWithin(root, path), bytes] as const,
  )
  refuseClashes(placed.map(([path]) => path))
  return new Map(placed)
}
