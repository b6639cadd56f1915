import { decodeEntities } from './markup/tree.ts'

type Turn = { start: string; speaker?: string; words: string[] }

const timing = /^\s*((?:\d+:)?\d{1,2}:\d\d)[.,]\d+\s*-->/
const voiceTag = /<v(?:\.[^\s<>]*)?\s([^<>]*)>/
/** WebVTT's own tags and inline times, and the styling of subtitles. */
const cueMarkup = /<\/?(?:[cibuv]|ruby|rt|lang|font)(?:[.\s][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\}/gi
/** Zoom, and most subtitles, name the speaker in the text. */
const namedSpeaker = /^(\p{Lu}[\p{L}\d'’.-]*(?: [\p{Lu}\d(][\p{L}\d'’.()/-]*){0,3}): (.*)/su

const plain = (cueText: string) =>
  decodeEntities(cueText.replace(cueMarkup, '').replace(/\s+/g, ' ').trim())

function turnsOfCue(start: string, lines: string[]): Turn[] {
  const [unvoiced = '', ...voiced] = lines.join(' ').split(voiceTag).map(plain)
  const [, speaker, said = unvoiced] = namedSpeaker.exec(unvoiced) ?? []
  const turns: Turn[] = [{ start, speaker, words: [said] }]
  for (let at = 0; at < voiced.length; at += 2) {
    turns.push({ start, speaker: voiced[at], words: [voiced[at + 1] ?? ''] })
  }
  return turns.filter(({ words }) => words[0])
}

/** The header, comments and styles are the blocks without a timing. */
function turnsOfBlock(block: string): Turn[] {
  const lines = block.split('\n')
  const timings = lines.flatMap((line, at) => (timing.test(line) ? [at] : []))
  return timings.flatMap((at, index) => {
    const start = timing.exec(lines[at] ?? '')?.[1] ?? ''
    const said = lines.slice(at + 1, timings[index + 1])
    // Where only a line of spaces parts two cues, the next one's number is in this block.
    const gap = index + 1 < timings.length ? said.findLastIndex((line) => !line.trim()) : -1
    return turnsOfCue(start, gap < 0 ? said : said.slice(0, gap))
  })
}

const minuteOf = ({ start }: Turn) => start.slice(0, -3)

/** Without speakers there are no turns, so a paragraph is a minute. */
const goesOn = (last: Turn, next: Turn) =>
  last.speaker === next.speaker && (next.speaker !== undefined || minuteOf(last) === minuteOf(next))

/** WebVTT or SRT as a paragraph for each turn: when it began, who spoke, and what they said. */
export function readTranscript(text: string): string {
  const cues = text.replace(/\r\n?/g, '\n').split('\n\n').flatMap(turnsOfBlock)
  // Some tools write plain minutes under these extensions.
  if (cues.length === 0 && !text.startsWith('WEBVTT') && !text.includes('-->')) return text

  const turns: Turn[] = []
  for (const cue of cues) {
    const last = turns.at(-1)
    if (last && goesOn(last, cue)) last.words.push(...cue.words)
    else turns.push(cue)
  }
  return turns
    .map(
      ({ start, speaker, words }) =>
        `[${start}] ${speaker ? `${speaker}: ` : ''}${words.join(' ')}`,
    )
    .join('\n\n')
}
